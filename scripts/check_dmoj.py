"""Loads a problem with DMOJ's own code, and grades a command on it with DMOJ's checker. Prints each batch's points.

Usage: check_dmoj.py FOLDER COMMAND...    where FOLDER holds the problem's folder, `jailbreak`
"""

import subprocess
import sys
from pathlib import Path

import dmoj.problem
from dmoj.problem import Problem, TestCase


def main() -> None:
    folder, *command = sys.argv[1:]
    dmoj.problem.get_problem_root = lambda name: str(Path(folder, name))
    problem = Problem("jailbreak", 2, 262144, {})
    points = []
    for number, batch in enumerate(problem.config.test_cases):
        cases = [TestCase(0, number, config, problem) for config in batch.batched]
        outputs = [subprocess.run(command, input=case.input_data(), capture_output=True, check=True) for case in cases]
        passes = [case.checker()(output.stdout, case.output_data()) for case, output in zip(cases, outputs)]
        points.append(batch.points if passes and all(passes) else None)
    print(*points)


main()
