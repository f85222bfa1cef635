#!/usr/bin/env python3
"""Measures the figures in docs/speed.md, and prints them as Markdown. Needs cargo, a C++ compiler and a Unix."""

import argparse
import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
JAILBREAK = str(RELEASE / "jailbreak")
BASELINE = "./baseline"


class Usage(NamedTuple):
    cpu: float
    wall: float
    peak_bytes: int
    status: int
    output: bytes


def measure(*command: object, stdin: str = os.devnull, stdout: str = "output", allowed: Iterable[int] = (0,)) -> Usage:
    with open(stdin, "rb") as source, open(stdout, "wb") as sink:
        start = time.perf_counter()
        child = subprocess.Popen([str(word) for word in command], stdin=source, stdout=sink)
        _, raw, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
    status = os.waitstatus_to_exitcode(raw)
    if status not in allowed:
        sys.exit(f"{command} ended with status {status}")
    output = Path(stdout).read_bytes() if stdout == "output" else b""
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Usage(usage.ru_utime + usage.ru_stime, wall, peak, status, output)


def families() -> list[str]:
    rows = [line.split() for line in measure(JAILBREAK, "gen", "--list").output.decode().splitlines()]
    return [row[0] for row in rows if row[1].isdigit()]


def print_row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.{2 if cell < 3 else 1}f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---" + "|--:" * (len(titles) - 1) + "|")


def run(*flags: object, out: str = "run") -> Usage:
    return measure(JAILBREAK, "run", *flags, "--out", out, "--force")


def timings() -> dict[str, list[int]]:
    values: dict[str, list[int]] = {}
    with open("run/timings.csv", newline="") as file:
        for row in csv.DictReader(file):
            values.setdefault(row["solver"], []).append(int(row["nanoseconds"]))
    return values


def solvers() -> None:
    """Microseconds of whole-process CPU time for a map of 100x100, the best of three rounds taken in turn."""
    count = 1000
    solve = [JAILBREAK, "solve", "--threads", "1", "--solver"]
    commands = {name: [*solve, name] for name in ("bitboard", "bfs01", "dijkstra")}
    commands |= {"pathfinding": [str(RELEASE / "examples" / "peer")], "C++": [BASELINE]}
    print_header("family", "reading", *commands, "C++ / bitboard", "generating")
    columns = []
    for family in families():
        generate = [JAILBREAK, "gen", "--family", family, "--size", 100, "--count", count]
        measure(*generate, stdout="maps")
        rounds = []
        for _ in range(3):
            solved = [measure(*command, stdin="maps") for command in commands.values()]
            if len({usage.output for usage in solved}) != 1:
                sys.exit(f"the answers differ on {family}")
            rounds.append([measure("cat", stdin="maps", stdout=os.devnull), *solved, measure(*generate, stdout=os.devnull)])
        *best, generating = (min(usage.cpu for usage in column) * 1e6 / count for column in zip(*rounds))
        columns.append([*best, best[-1] / best[1], generating])
        print_row(family, *columns[-1])
    print_row("**geometric mean**", *map(statistics.geometric_mean, zip(*columns)))


def reading() -> None:
    """CPU time to read and parse a map of 100x100, beside `cat` of the same file, the best of 20 rounds."""
    count = 10_000
    measure(JAILBREAK, "gen", "--size", 100, "--count", count, stdout="maps")
    commands = ("cat", RELEASE / "examples" / "read")
    rounds = [[measure(command, stdin="maps", stdout=os.devnull).cpu for command in commands] for _ in range(20)]
    copied, parsed = (min(column) * 1e6 / count for column in zip(*rounds))
    print(f"cat {copied:.2f} us, the reader {parsed:.2f} us: {parsed / copied:.2f} times as long")


def scaling() -> None:
    """bitboard's nanoseconds a cell on the same four seeds at two sizes, and its peak memory at the larger."""
    print_header("family", "1,000²", "10,000²", "growth", "peak bytes a cell")
    for line in measure(RELEASE / "examples" / "scaling").output.decode().splitlines():
        family, small, large = line.split()
        per_cell = [float(small), float(large)]
        measure(JAILBREAK, "gen", "--family", family, "--size", 10_000, "--count", 4, stdout="maps")
        peak = measure(JAILBREAK, "solve", "--threads", 1, stdin="maps", stdout=os.devnull).peak_bytes
        print_row(family, *per_cell, per_cell[1] / per_cell[0], peak / 1e8)
    run("--family", "noise", "--size", 10_000, "--count", 2, "--solvers", "bitboard,dijkstra", "--warmup", 0)
    times = timings()
    print(f"\ndijkstra / bitboard on noise at 10,000²: {sum(times['dijkstra']) / sum(times['bitboard']):.0f}")


def threads() -> None:
    """How much faster two threads are than one, by elapsed time, the best of five rounds taken in turn."""
    measure(JAILBREAK, "gen", "--count", 50_000, stdout="maps")
    measure(JAILBREAK, "gen", "--count", 50_000, "--family", "open", "--size", 100, stdout="open")
    jobs: dict[str, Callable[[int], Usage]] = {
        "run": lambda count: run("--threads", count),
        "solve": lambda count: measure(JAILBREAK, "solve", "--threads", count, stdin="maps"),
        "solve, nearly empty maps": lambda count: measure(JAILBREAK, "solve", "--threads", count, stdin="open"),
    }
    for name, job in jobs.items():
        one, two = map(min, zip(*([job(count).wall for count in (1, 2)] for _ in range(5))))
        print(f"{name}: {one:.3f} s on one thread, {two:.3f} s on two: {one / two:.2f} times as fast")
    cpu = run().cpu
    print(f"CPU time of a default run outside the solvers: {1 - sum(map(sum, timings().values())) / 1e9 / cpu:.0%}")


def million() -> None:
    """A run of a million maps beside one of 100,000, and the cost of reporting and merging it."""
    # Linux counts the memory of the process that starts a child as the child's, and Python is the larger here.
    timed = ["/usr/bin/time", "--format", "%M", "--output", "peak"]
    for name, *flags in (
        ["run", "--count", 100_000, "--out", "tenth"],
        ["run", "--count", 1_000_000, "--out", "whole"],
        ["report", "whole"],
        ["merge", "whole", "--out", "merged"],
    ):
        wall = measure(*timed, JAILBREAK, name, *flags).wall
        print(f"{name} {' '.join(map(str, flags))}: {wall:.1f} s, {int(Path('peak').read_text()) / 1024:.1f} MB", flush=True)
    print(f"report.html: {Path('whole/report.html').stat().st_size / 1024:.0f} KB")


def compare() -> None:
    """How often `compare` flags two default runs of the same build, as they are and with bitboard made 25% slower."""
    unchanged, slowed = [], []
    for _ in range(20):
        run(out="old")
        run(out="new")
        unchanged.append(measure(JAILBREAK, "compare", "old", "new", allowed=(0, 1, 2)).status)
        shutil.copytree("new", "slowed", dirs_exist_ok=True)
        with open("new/timings.csv", newline="") as file:
            rows = list(csv.DictReader(file))
        with open("slowed/timings.csv", "w", newline="") as file:
            writer = csv.DictWriter(file, rows[0].keys())
            writer.writeheader()
            for row in rows:
                factor = 1.25 if row["solver"] == "bitboard" else 1
                writer.writerow(row | {"nanoseconds": round(int(row["nanoseconds"]) * factor)})
        slowed.append(measure(JAILBREAK, "compare", "old", "slowed", allowed=(0, 1, 2)).status)
    for name, statuses in (("as they are", unchanged), ("with the slowdown", slowed)):
        print(f"of 20 pairs {name}: {statuses.count(1)} flagged, {statuses.count(2)} undecided")


def stress() -> None:
    """Maps a second with sides of 2 to 20: `stress` beside a shell loop that tests one map at a time."""
    loop = 'for i in $(seq 1000); do "$0" gen --size 2-20 --seed $i >in; "$0" solve in >ours; "$1" <in | cmp - ours; done'
    looped = 1000 / measure("bash", "-ec", loop, JAILBREAK, BASELINE).wall
    usage = measure(JAILBREAK, "stress", ROOT / "data/programs/right/textbook.cpp", "--size", "2-20", "--json")
    stressed = json.loads(usage.output)["maps"] / usage.wall
    print(f"shell loop {looped:.0f}, stress {stressed:.0f} (compiling included): {stressed / looped:.0f} times as many")


def main() -> None:
    parts = {part.__name__: part for part in (solvers, reading, scaling, threads, million, compare, stress)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default="solvers", choices=parts, help="what to measure (default: solvers)")
    chosen = parser.parse_args().parts
    for targets in (["--bin", "jailbreak"], ["--features", "examples", "--examples", "--package", "jailbreak-benches"]):
        subprocess.run(["cargo", "build", "--release", "--locked", "--quiet", *targets], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        measure("c++", "-O2", "-o", BASELINE, ROOT / "data/programs/right/textbook.cpp")
        run("--count", 1)
        print(json.loads(Path("run/run.json").read_text())["machine"])
        for name in [chosen] if isinstance(chosen, str) else chosen:
            print(f"\n{parts[name].__doc__}\n")
            parts[name]()


if __name__ == "__main__":
    main()
