#!/usr/bin/env python3
"""Exits 42 if standard input is text in UTF-8 with no control characters but LF and tabs, and 43 if not."""

import re
import sys


def main() -> int:
    if re.search("[\x00-\x08\x0b-\x1f\ufeff\ufffd]", sys.stdin.buffer.read().decode(errors="replace")):
        print("an answer must be plain text, with LF after each line", file=sys.stderr)
        return 43
    return 42


sys.exit(main())
