#!/usr/bin/env python3
"""Measures how many tiny tests `stress` runs in a CPU second, beside a shell loop and online-judge-tools.

Needs a release build, g++, a JDK and Linux. `oj` is measured if it is on the PATH. Every Python program runs in the
interpreter that runs this script, so none pays for a version manager's shim.
"""

import json
import os
import shlex
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from speed import JAILBREAK, measure, print_header, print_row

ROUNDS = 3
LOOPED_TESTS = 100
OJ_SECONDS = 8

# The problem is the largest sum of a subarray.
FILES = {
    "input.spec": "N\nA[N]\n\n1 <= N <= 8\n-100 <= A <= 100\n",
    "generator.py": """import random, sys
random.seed(sys.argv[1] if sys.argv[1:] else None)
n = random.randint(1, 8)
print(n)
print(*(random.randint(-100, 100) for _ in range(n)))
""",
    "reference.py": """n = int(input())
a = list(map(int, input().split()))
print(max(sum(a[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
""",
    "mine.cpp": """#include <bits/stdc++.h>
int main() {
    long long n, x, best = LLONG_MIN, run = 0;
    for (std::cin >> n; n-- && std::cin >> x;) best = std::max(best, run = std::max(x, run + x));
    std::cout << best << "\\n";
}
""",
    "mine.py": """input()
best, run = -10**18, 0
for x in map(int, input().split()):
    run = max(x, run + x)
    best = max(best, run)
print(best)
""",
    "Main.java": """public class Main {
    public static void main(String[] arguments) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        long best = Long.MIN_VALUE, run = 0;
        for (int n = in.nextInt(); n > 0; n--) best = Math.max(best, run = Math.max(run, 0) + in.nextLong());
        System.out.println(best);
    }
}
""",
}

PYTHON = shlex.quote(sys.executable)
GENERATOR = f"{PYTHON} generator.py"
REFERENCE = f"{PYTHON} reference.py"

# Each solution's source, and the command that runs it once it is compiled.
SOLUTIONS = {"C++": ("mine.cpp", "./mine"), "Python": ("mine.py", f"{PYTHON} mine.py"), "Java": ("Main.java", "java Main")}


def looped(command: str) -> float:
    loop = f"for i in $(seq {LOOPED_TESTS}); do {GENERATOR} $i >in; {REFERENCE} <in >want; {command} <in >got; diff got want; done"
    return LOOPED_TESTS / measure("bash", "-ec", loop).cpu


def with_oj(command: str) -> float:
    """It goes on until a test fails, so it is interrupted, and its tests are counted in its log."""
    if not shutil.which("oj"):
        return float("nan")
    hack = shlex.join(["oj", "generate-input", "--hack-actual", command, "--hack-expected", REFERENCE, GENERATOR])
    usage = measure("bash", "-c", f"timeout --signal INT {OJ_SECONDS} {hack} 2>&1", allowed=(124,))
    return usage.output.count(b"-th attempt") / usage.cpu


def stressed(source: str, *flags: object) -> tuple[float, float]:
    """Tests in a CPU second, and in a second of elapsed time."""
    usage = measure(JAILBREAK, "stress", source, "--spec", "input.spec", "--reference", "reference.py", "--json", *flags)
    tests = json.loads(usage.output)["tests"]
    return tests / usage.cpu, tests / usage.wall


def one_round(source: str, command: str) -> list[float]:
    loop = looped(command)
    two_threads, two_threads_elapsed = stressed(source, "--no-sanitizers", "--threads", 2)
    _, one_thread_elapsed = stressed(source, "--no-sanitizers", "--threads", 1)
    return [loop, with_oj(command), two_threads, two_threads / loop, two_threads_elapsed / one_thread_elapsed]


def main() -> None:
    os.environ["PYTHON"] = sys.executable
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, text in FILES.items():
            Path(name).write_text(text)
        measure("g++", "-O2", "-o", "mine", "mine.cpp")
        measure("javac", "Main.java")
        print_header("solution", "shell loop", "`oj`", "`stress`", "`stress` / loop", "two threads / one")
        for language, (source, command) in SOLUTIONS.items():
            # The loop does not compile either, so this fills the cache of builds.
            stressed(source, "--no-sanitizers", "--time", 3)
            rounds = [one_round(source, command) for _ in range(ROUNDS)]
            print_row(language, *map(statistics.median, zip(*rounds)))


if __name__ == "__main__":
    main()
