#!/usr/bin/env python3
"""Exits 42 if standard input meets the problem's spec, and 43 if not. With --group=NAME it must meet that group's.

jailbreak made this file from input.spec. The specs are at its end.

An input is read into tables. A scope is one table: the file has one row, and each list, string or alternative has a group of
rows for each row of the scope around it. Each name is a column of one scope. Every value is an integer: a real number counts
its last decimal place, a letter is its code, and a word is its place in its list.
"""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

ACCEPTED = 42
REJECTED = 43
FILE = 0

# Arithmetic saturates here, so that an illegal exponent takes no time.
HUGE_EXPONENT = 128


class Scope(NamedTuple):
    parent: int
    length: Callable[[Tables], int]


class Spec(NamedTuple):
    scopes: list[Scope]
    homes: list[int]  # The scope of each column.
    layout: list[Callable[[Tables], None]]
    rules: list[tuple[bytes, Callable[[Tables], bool]]]


class Violation(Exception):
    pass


class Tables:
    """An input, as far as it has been read, with a current row in each scope."""

    def __init__(self, spec: Spec, lines: list[bytes]) -> None:
        self.spec = spec
        self.lines = lines
        self.lines_read = 0
        self.tokens: list[bytes] = []  # What is left of the line, last first.
        self.columns: list[list[int]] = [[] for _ in spec.homes]
        self.starts = [[0] for _ in spec.scopes]  # The first row of each group.
        self.row = [0] * len(spec.scopes)

    def peek_line(self) -> bytes | None:
        return self.lines[self.lines_read] if self.lines_read < len(self.lines) else None

    def take_line(self) -> bytes:
        own = self.peek_line()
        self.lines_read += 1
        if own is None:
            raise self.expected(b"another line")
        return own

    def token(self) -> bytes:
        return self.tokens.pop() if self.tokens else b""

    def expected(self, what: bytes) -> Violation:
        return Violation(f"line {self.lines_read}: expected {what.decode()}")

    def group(self, scope: int) -> range:
        """The rows of the scope under the current row of its parent. Lists of one length share them."""
        starts = self.starts[scope]
        parent = self.row[self.spec.scopes[scope].parent]
        if len(starts) == parent + 1:
            length = self.spec.scopes[scope].length(self)
            if length < 0:
                raise self.expected(b"a length that is not negative")
            starts.append(starts[-1] + length)
        return range(starts[parent], starts[parent + 1])

    def visit(self, scope: int) -> Iterator[None]:
        """Makes each row of the scope's current group the current one in turn."""
        for row in self.group(scope):
            self.row[scope] = row
            yield

    def walk(self, outer: int, inner: int) -> Iterator[None]:
        """The same for each row of the inner scope that lies under the current row of the outer."""
        if inner == outer:
            yield
            return
        for _ in self.walk(outer, self.spec.scopes[inner].parent):
            yield from self.visit(inner)

    def groups(self, scope: int) -> Iterator[None]:
        """Makes each group of the scope the current one in turn."""
        return self.walk(FILE, self.spec.scopes[scope].parent)

    def value(self, column: int) -> int:
        return self.columns[column][self.row[self.spec.homes[column]]]

    def values(self, column: int) -> list[int]:
        rows = self.group(self.spec.homes[column])
        return self.columns[column][rows.start : rows.stop]

    def letters(self, column: int) -> bytes:
        return bytes(self.values(column))

    def position(self, scope: int) -> int:
        return self.row[scope] - self.group(scope).start + 1


def line(fields: list[Callable[[Tables], None]]) -> Callable[[Tables], None]:
    def read(t: Tables) -> None:
        own = t.take_line()
        t.tokens = own.split(b" ")[::-1] if own else []
        if b"" in t.tokens:
            raise t.expected(b"one space between values, and none around them")
        for field in fields:
            field(t)
        if t.tokens:
            raise t.expected(b"the end of the line")

    return read


def literal(token: bytes) -> Callable[[Tables], None]:
    def read(t: Tables) -> None:
        if t.token() != token:
            raise t.expected(token)

    return read


def number(column: int, name: bytes, decimals: int, members: list[int]) -> Callable[[Tables], None]:
    fraction = rb"(?:\.([0-9]{1,%d}))?" % decimals if decimals else b"()"
    kind = b"a number with at most %d decimals" % decimals if decimals else b"a whole number"
    pattern = re.compile(rb"(?!-0\Z)(-?(?:0|[1-9][0-9]{0,19}))" + fraction)

    def read(t: Tables) -> None:
        match = pattern.fullmatch(t.token())
        if not match:
            raise t.expected(name + b", " + kind)
        units = int(match[1] + (match[2] or b"").ljust(decimals, b"0"))
        if members and units not in members:
            raise t.expected(name + b", one of its list")
        t.columns[column].append(units)

    return read


def word(column: int, name: bytes, words: list[bytes]) -> Callable[[Tables], None]:
    def read(t: Tables) -> None:
        token = t.token()
        if token not in words:
            raise t.expected(name + b", one of its list")
        t.columns[column].append(words.index(token))

    return read


def text(column: int, name: bytes, letters: int, alphabet: bytes) -> Callable[[Tables], None]:
    def read(t: Tables) -> None:
        token = t.token()
        if token.translate(None, alphabet):
            raise t.expected(name + b", a string of the letters " + alphabet)
        t.columns[column].append(len(token))
        t.columns[letters].extend(token)
        t.starts[t.spec.homes[letters]].append(len(t.columns[letters]))

    return read


def array(scope: int, element: Callable[[Tables], None]) -> Callable[[Tables], None]:
    def read(t: Tables) -> None:
        for _ in t.group(scope):
            if not t.tokens:
                raise t.expected(b"more values")
            element(t)

    return read


def rest_of_line(counter: int, fields_after: int, elements: Callable[[Tables], None]) -> Callable[[Tables], None]:
    def read(t: Tables) -> None:
        t.columns[counter].append(max(0, len(t.tokens) - fields_after))
        elements(t)

    return read


def repeat(scope: int, body: list[Callable[[Tables], None]]) -> Callable[[Tables], None]:
    def read(t: Tables) -> None:
        for _ in t.visit(scope):
            for node in body:
                node(t)

    return read


def repeat_until(
    sentinel: bytes | None, scope: int, counter: int, body: list[Callable[[Tables], None]]
) -> Callable[[Tables], None]:
    def read(t: Tables) -> None:
        starts = t.starts[scope]
        starts.append(starts[-1])
        while t.peek_line() != sentinel:
            t.row[scope] = starts[-1]
            starts[-1] += 1
            for node in body:
                node(t)
        if sentinel is not None:
            t.take_line()
        t.columns[counter].append(starts[-1] - starts[-2])

    return read


def one_of(column: int, alternatives: list[tuple[bytes, int, Callable[[Tables], None]]]) -> Callable[[Tables], None]:
    tags = [tag for tag, _, _ in alternatives]

    def read(t: Tables) -> None:
        tag = (t.peek_line() or b"").partition(b" ")[0]
        if tag not in tags:
            t.take_line()
            raise t.expected(b"one of " + b" ".join(tags))
        t.columns[column].append(tags.index(tag))
        for _, scope, own_line in alternatives:
            for _ in t.visit(scope):
                own_line(t)

    return read


def holds(scope: int, condition: Callable[[Tables], bool]) -> Callable[[Tables], bool]:
    return lambda t: all(condition(t) for _ in t.walk(FILE, scope))


def distinct(scope: int, key: Callable[[Tables], Hashable]) -> Callable[[Tables], bool]:
    return lambda t: all(len({key(t) for _ in t.visit(scope)}) == len(t.group(scope)) for _ in t.groups(scope))


def in_order(column: int, sign: int) -> Callable[[Tables], bool]:
    return lambda t: all(t.values(column) == sorted(t.values(column), reverse=sign < 0) for _ in t.groups(t.spec.homes[column]))


def connected(scope: int, vertices: Callable[[Tables], int], base: int, ends: list[int]) -> Callable[[Tables], bool]:
    def is_connected(t: Tables) -> bool:
        count = vertices(t)
        edges = list(zip(t.values(ends[0]), t.values(ends[1])))
        if count > len(edges) + 1:
            return False
        neighbours: dict[int, list[int]] = {vertex: [] for vertex in range(base, base + count)}
        for first, second in edges:
            if first in neighbours and second in neighbours:
                neighbours[first].append(second)
                neighbours[second].append(first)
        pending = [base]
        while pending:
            pending += neighbours.pop(pending.pop(), [])
        return not neighbours

    return holds(scope, is_connected)


def matched(giver: int, taker: int, keys: list[int] | None) -> Callable[[Tables], bool]:
    def is_matched(t: Tables, rows: int) -> bool:
        present: Counter[int] = Counter()
        for _ in t.visit(rows):
            for _ in t.visit(giver):
                present[t.value(keys[0]) if keys else 0] += 1
            for _ in t.visit(taker):
                key = t.value(keys[1]) if keys else 0
                if not present[key]:
                    return False
                present[key] -= 1
        return True

    def check(t: Tables) -> bool:
        rows = t.spec.scopes[taker].parent
        return all(is_matched(t, rows) for _ in t.groups(rows))

    return check


def remainder(left: int, right: int) -> int:
    return left % abs(right) if right else left


def quotient(left: int, right: int) -> int:
    return (left - remainder(left, right)) // right if right else 0


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        return 0
    return int(base ** min(exponent, HUGE_EXPONENT + exponent % 2))


def check(spec: Spec, data: bytes) -> None:
    *lines, unended = data.split(b"\n")
    if unended or b"\r" in data:
        raise Violation("every line must end with LF, and not with CR LF")
    t = Tables(spec, lines)
    for node in spec.layout:
        node(t)
    if t.peek_line() is not None:
        t.take_line()
        raise t.expected(b"the end of the input")
    for constraint, is_met in spec.rules:
        if not is_met(t):
            raise Violation(f"`{constraint.decode()}` does not hold")


def validate(specs: dict[bytes, Spec]) -> int:
    group = b""
    for argument in sys.argv[1:]:
        if argument.startswith("--group="):
            group = argument.partition("=")[2].encode()
    try:
        check(specs[group], sys.stdin.buffer.read())
    except Violation as violation:
        print(violation, file=sys.stderr)
        return REJECTED
    return ACCEPTED
