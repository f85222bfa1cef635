#!/usr/bin/env python3
"""Exits 42 if standard input is a legal answer to the input that is named first, and 43 if not.

Nothing here knows the format of the output. So a test that jailbreak wrote must still have the reference's answer, and any
other answer need only be plain text. Replace this file with one that checks the format.
"""

import hashlib
import re
import sys
from pathlib import Path

# The SHA-256 of each input, and that of its answer.
WRITTEN = """
DIGESTS_VALUE
"""


def fault(test: bytes, answer: bytes) -> str:
    answers = dict(line.split() for line in WRITTEN.strip().splitlines())
    written = answers.get(hashlib.sha256(test).hexdigest())
    if written:
        return "" if hashlib.sha256(answer).hexdigest() == written else "this is not the answer that the reference gave"
    return "" if re.fullmatch(rb"([ -~]*\n)*", answer) else "an answer must be printable ASCII, with LF after each line"


def main() -> int:
    message = fault(Path(sys.argv[1]).read_bytes(), sys.stdin.buffer.read())
    print(message, end="", file=sys.stderr)
    return 43 if message else 42


sys.exit(main())
