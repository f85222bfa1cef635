"""Compares the output with the answer token by token. DMOJ's standard checker also compares where lines end."""

import math
import re

# These are the flags of the ICPC format's default output validator.
FLAGS = "FLAGS_VALUE"


def tolerance(kind: str) -> float:
    found = re.search(rf"float_{kind}_tolerance (\S+)", FLAGS)
    return float(found[1]) if found else 0.0


ABSOLUTE = tolerance("absolute")
RELATIVE = tolerance("relative")


def tokens(text: bytes) -> list[bytes]:
    if "case_sensitive" not in FLAGS:
        text = text.lower()
    return re.split(rb"(\s+)", text) if "space_change_sensitive" in FLAGS else text.split()


def is_close(token: bytes, expected: bytes) -> bool:
    try:
        value, target = float(token), float(expected)
    except ValueError:
        return False
    return math.isfinite(target) and abs(value - target) <= max(ABSOLUTE, RELATIVE * abs(target))


def check(process_output: bytes, judge_output: bytes, **_: object) -> bool:
    output, answer = tokens(process_output), tokens(judge_output)
    if "tolerance" not in FLAGS or len(output) != len(answer):
        return output == answer
    return all(token == expected or is_close(token, expected) for token, expected in zip(output, answer))
