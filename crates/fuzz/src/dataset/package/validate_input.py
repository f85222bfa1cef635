#!/usr/bin/env python3
"""Exits 42 if standard input is a legal input for Jailbreak, and 43 if it is not."""

import re
import sys
from typing import Iterator

MAX_CASES = 100
MAX_SIDE = MAX_SIDE_VALUE
NUMBER = "([1-9][0-9]{0,8})"


def require(condition: object, rule: str) -> None:
    if not condition:
        print(rule, file=sys.stderr)
        sys.exit(43)


def numbers(line: str, count: int) -> "list[int]":
    require(re.fullmatch(" ".join([NUMBER] * count), line), f"expected {count} positive number(s), found {line[:40]!r}")
    return [int(word) for word in line.split(" ")]


def prisoners_get_out(rows: "list[str]") -> bool:
    """Floods inwards from a ring of floor, and walls up each cell that it reaches."""
    stride = len(rows[0]) + 2
    cells = bytearray(("." * stride + "".join(f".{row}." for row in rows) + "." * stride).encode())
    wall = ord("*")
    stack = [0]
    while stack:
        cell = stack.pop()
        for step in (cell - stride, cell + stride, cell - 1, cell + 1):
            if 0 <= step < len(cells) and cells[step] != wall:
                cells[step] = wall
                stack.append(step)
    return b"$" not in cells


def check_case(lines: Iterator[str]) -> None:
    height, width = numbers(next(lines, ""), 2)
    require(2 <= height <= MAX_SIDE and 2 <= width <= MAX_SIDE, f"each side must be 2 to {MAX_SIDE}")
    rows = [next(lines, "") for _ in range(height)]
    require(all(re.fullmatch(f"[.*#$]{{{width}}}", row) for row in rows), f"each row must be {width} of .*#$")
    require(sum(row.count("$") for row in rows) == 2, "a map must have two prisoners")
    require(prisoners_get_out(rows), "both prisoners must be able to get out")


def main() -> None:
    text = sys.stdin.buffer.read().decode("latin-1")
    require(text.endswith("\n"), "the last line must end with a newline")
    lines = iter(text[:-1].split("\n"))
    (cases,) = numbers(next(lines), 1)
    require(cases <= MAX_CASES, f"there must be at most {MAX_CASES} cases")
    for _ in range(cases):
        check_case(lines)
    require(next(lines, None) is None, "there is text after the last case")
    sys.exit(42)


main()
