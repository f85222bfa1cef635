"""Has the problem's own checker, in output_validator, judge an output. That follows the ICPC format's convention."""

import functools
import shutil
import subprocess
import tempfile
from pathlib import Path

ACCEPTED = 42
REJECTED = 43


@functools.cache
def built() -> "tempfile.TemporaryDirectory[str]":
    """A copy of the checker, since a judge may not be allowed to write to a problem's folder."""
    copy = tempfile.TemporaryDirectory()
    shutil.copytree(Path(__file__).with_name("output_validator"), copy.name, dirs_exist_ok=True)
    subprocess.run(["sh", Path(copy.name, "build")], check=True)
    return copy


def check(process_output: bytes, judge_output: bytes, judge_input: bytes, **_: object) -> bool:
    with tempfile.TemporaryDirectory() as feedback:
        files = [Path(feedback, "input"), Path(feedback, "answer")]
        files[0].write_bytes(judge_input)
        files[1].write_bytes(judge_output)
        command = ["sh", str(Path(built().name, "run")), *map(str, files), feedback + "/"]
        status = subprocess.run(command, input=process_output, check=False).returncode
    if status not in (ACCEPTED, REJECTED):
        raise RuntimeError(f"the checker has failed with status {status}")
    return status == ACCEPTED
