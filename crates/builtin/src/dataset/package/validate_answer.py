#!/usr/bin/env python3
"""Exits 42 if standard input has one whole number for each case of the input named first, and 43 if not."""

import re
import sys


def main() -> int:
    with open(sys.argv[1], "rb") as source:
        cases = int(source.readline())
    if re.fullmatch(b"((0|[1-9][0-9]{0,8})\n){%d}" % cases, sys.stdin.buffer.read()):
        return 42
    print(f"expected {cases} line(s), each with one whole number", file=sys.stderr)
    return 43


sys.exit(main())
