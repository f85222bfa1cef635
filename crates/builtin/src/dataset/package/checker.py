"""Compares the output with the answers token by token. DMOJ's standard checker also compares where lines end."""


def check(process_output: bytes, judge_output: bytes, **_: object) -> bool:
    return process_output.split() == judge_output.split()
