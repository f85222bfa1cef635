#!/usr/bin/env python3
"""Exits 42 if standard input is a legal input for Jailbreak, and 43 if it is not. Flags give a subtask's constraints."""

import argparse
import re
import sys
from typing import Iterator

NUMBER = "([1-9][0-9]{0,8})"


def require(condition: object, rule: str) -> None:
    if not condition:
        print(rule, file=sys.stderr)
        sys.exit(43)


def numbers(line: str, count: int) -> "list[int]":
    require(re.fullmatch(" ".join([NUMBER] * count), line), f"expected {count} positive number(s), found {line[:40]!r}")
    return [int(word) for word in line.split(" ")]


def sealed_cells(rows: "list[str]") -> bytearray:
    """Floods inwards from a ring of floor, and returns the cells other than walls that it does not reach."""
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
    return cells.replace(b"*", b"")


def span(text: str) -> range:
    low, high = text.split("-")
    return range(int(low), int(high) + 1)


def check_case(lines: Iterator[str], limits: argparse.Namespace) -> None:
    height, width = numbers(next(lines, ""), 2)
    for name, side, allowed in (("height", height, limits.heights), ("width", width, limits.widths)):
        require(side in allowed, f"the {name} must be {allowed[0]} to {allowed[-1]}")
    rows = [next(lines, "") for _ in range(height)]
    require(all(re.fullmatch(f"[.*#$]{{{width}}}", row) for row in rows), f"each row must be {width} of .*#$")
    require(sum(row.count("$") for row in rows) == 2, "a map must have two prisoners")
    sealed = sealed_cells(rows)
    require(b"$" not in sealed, "both prisoners must be able to get out")
    require(limits.pockets or not sealed, "no square may be sealed off")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--heights", type=span, default="HEIGHTS_VALUE")
    parser.add_argument("--widths", type=span, default="WIDTHS_VALUE")
    parser.add_argument("--cases", type=int, default="CASES_VALUE")
    parser.add_argument("--no-pockets", dest="pockets", action="store_false", default=POCKETS_ALLOWED_VALUE)
    limits = parser.parse_args()
    text = sys.stdin.buffer.read().decode("latin-1")
    require(text.endswith("\n"), "the last line must end with a newline")
    lines = iter(text[:-1].split("\n"))
    (cases,) = numbers(next(lines), 1)
    require(cases <= limits.cases, f"there must be at most {limits.cases} cases")
    for _ in range(cases):
        check_case(lines, limits)
    require(next(lines, None) is None, "there is text after the last case")
    sys.exit(42)


main()
