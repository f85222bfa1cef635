#!/usr/bin/env python3
"""Runs the commands in the README and the manual with the `jailbreak` on the PATH, and checks their links.

Usage: check_docs.py [PAGE...]

Each page runs in an empty folder. The first line of a code block says what to do with the block:

    ```cpp file=NAME       Write it to the file NAME. `append=NAME` adds it to the end.
    ```console             Run each line that starts with `$ `. The lines below a command must be among those that it
                           prints, in order. Spacing is ignored, and `...` matches any text.
    ```console status=1,2  The block's last command must exit with one of these. Any other must exit 0.
    ```console numbers=vary  Numbers, and units of time, match any others.

A page with the line `<!-- Uses the files of PAGE -->` starts with the files that PAGE writes.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FENCED = re.compile(r"^```(.*?)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NUMBER = re.compile(r"\d[\d,]*(\.\d+)?( (ns|µs|ms|s)\b)?")


class Outdated(Exception):
    """A page says something that is not so."""


@dataclass
class Block:
    language: str
    options: dict[str, str]
    text: str


def blocks(page: Path) -> list[Block]:
    found = []
    for info, text in FENCED.findall(page.read_text(encoding="utf-8")):
        language, *options = info.split() or [""]
        found.append(Block(language, dict(option.split("=", 1) for option in options), text))
    return found


def write_files(block: Block, folder: Path) -> None:
    for option, mode in [("file", "w"), ("append", "a")]:
        if name := block.options.get(option):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open(mode, encoding="utf-8") as file:
                file.write(block.text)


def first_missing(expected: list[str], printed: str, numbers_vary: bool) -> str | None:
    def normal(line: str) -> str:
        return " ".join((NUMBER.sub("0", line) if numbers_vary else line).split())

    remaining = map(normal, printed.splitlines())
    for line in expected:
        pattern = ".*".join(map(re.escape, normal(line).split("...")))
        if line.strip() not in ("", "...") and not any(re.fullmatch(pattern, each) for each in remaining):
            return line
    return None


def run_commands(block: Block, folder: Path) -> Path:
    """Returns the folder that the commands leave the reader in."""
    steps = re.split(r"^\$ ", block.text, flags=re.MULTILINE)[1:]
    for number, step in enumerate(steps, 1):
        command, *expected = step.splitlines()
        if command.startswith("cd "):
            folder /= command.removeprefix("cd ")
            continue
        result = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        statuses = block.options.get("status", "0") if number == len(steps) else "0"
        if str(result.returncode) not in statuses.split(","):
            raise Outdated(f"`{command}` exited {result.returncode}, not {statuses}:\n{result.stdout}")
        if line := first_missing(expected, result.stdout, block.options.get("numbers") == "vary"):
            raise Outdated(f"`{command}` did not print `{line}`:\n{result.stdout}")
    return folder


def check_commands(page: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "work")
        folder.mkdir()
        os.environ["XDG_CACHE_HOME"] = str(Path(scratch, "cache"))
        for other in re.findall(r"<!-- Uses the files of (\S+) -->", page.read_text(encoding="utf-8")):
            for block in blocks(page.parent / other):
                write_files(block, folder)
        for block in blocks(page):
            write_files(block, folder)
            if block.language == "console":
                folder = run_commands(block, folder)
            elif block.language in ("sh", "bash") and page.parent.name == "how-to":
                raise Outdated(f"these commands are not run, because their block is not `console`:\n{block.text}")


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links(page: Path) -> None:
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            raise Outdated(f"the link to {link} leads nowhere")


def main() -> int:
    os.environ["CHECKOUT"] = str(ROOT)
    # The readers' crates only have to work, so they are built unoptimised, in one folder that is kept.
    os.environ["CARGO_TARGET_DIR"] = str(Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "how-to").resolve())
    os.environ |= {"CARGO_PROFILE_BENCH_OPT_LEVEL": "0", "CARGO_PROFILE_DEV_DEBUG": "false", "PROPTEST_RNG_SEED": "1"}
    status = 0
    for page in [Path(name) for name in sys.argv[1:]] or sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]):
        start = time.monotonic()
        try:
            check_links(page)
            check_commands(page)
            print(f"ok: {os.path.relpath(page)}, in {time.monotonic() - start:.0f} s", flush=True)
        except Outdated as error:
            print(f"error: {os.path.relpath(page)}: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
