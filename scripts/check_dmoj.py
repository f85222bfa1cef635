"""Grades a command with DMOJ's own loader, checker and grading loop, and prints the points that it earns.

Usage: check_dmoj.py FOLDER COMMAND...    where FOLDER holds the problem's folder, `jailbreak`

Only the sandbox is replaced: the command runs as an ordinary process.
"""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import dmoj.problem
from dmoj.graders import StandardGrader
from dmoj.judge import IPC, JudgeWorker, Submission
from dmoj.result import Result


class PlainGrader(StandardGrader):  # type: ignore[misc]
    def _generate_binary(self) -> None:
        return None

    def _launch_process(self, case: Any) -> None:
        pass

    def _interact_with_process(self, case: Any, result: Any, input: bytes) -> bytes:
        process = subprocess.run(sys.argv[2:], input=input, capture_output=True, check=False)
        result.proc_output = process.stdout
        if process.returncode != 0:
            result.result_flag |= Result.IR
        return process.stderr

    def populate_result(self, error: bytes, result: Any, process: Any) -> None:
        pass


def main() -> None:
    dmoj.problem.get_problem_root = lambda name: str(Path(sys.argv[1], name))
    dmoj.problem.Problem.grader_class = PlainGrader
    submission = Submission(1, "jailbreak", "", "", 2, 262144, False, {})
    worker = SimpleNamespace(submission=submission, _abort_requested=False)
    # The site gives a batch the least points that any of its cases earned.
    batches: dict[int, float] = {}
    for kind, details in JudgeWorker._grade_cases(worker):
        if kind == IPC.RESULT:
            batch, _, result = details
            batches[batch] = min(batches.get(batch, result.points), result.points)
    print(f"{sum(batches.values()):g}")


main()
