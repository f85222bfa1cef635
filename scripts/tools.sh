# shellcheck shell=bash
# Sourced by the other scripts: the checkout's paths, functions that install missing tools, and assertions.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}

fail() {
    echo "error: $*" >&2
    exit 1
}

# need_packages COMMAND_OR_FILE=PACKAGE...: installs the Debian or Ubuntu package of each that is missing.
need_packages() {
    local pair missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for pair; do
        compgen -G "${pair%=*}" >/dev/null && [[ $pair == /* ]] && continue
        command -v "${pair%=*}" >/dev/null || missing+=("${pair#*=}")
    done
    ((${#missing[@]} > 0)) || return 0
    command -v apt-get >/dev/null || fail "install your system's equivalents of these Debian packages: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_rust_target TARGET: installs Rust's standard library for it.
need_rust_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1"
}

# make_venv FOLDER: makes a Python environment, and prints the folder of its commands.
make_venv() {
    local python=python3
    [[ $OSTYPE != msys* && $OSTYPE != cygwin* ]] || python=python
    "$python" -c 'import ensurepip' 2>/dev/null || need_packages ensurepip=python3-venv >&2
    [[ -e $1/pyvenv.cfg ]] || "$python" -m venv "$1" >&2
    if [[ -d $1/Scripts ]]; then echo "$1/Scripts"; else echo "$1/bin"; fi
}

# need_from_pypi NAME REQUIREMENT...: installs them in the environment NAME, whose folder of commands becomes $tools
# and goes at the end of the PATH. Each tool has its own environment, because their dependencies conflict.
need_from_pypi() {
    local home=$target/tools/$1
    shift
    tools=$(make_venv "$home")
    if [[ $(cat "$home/installed" 2>/dev/null) != "$*" ]]; then
        "$tools/pip" install --quiet "$@"
        echo "$*" >"$home/installed"
    fi
    PATH=$PATH:$tools
}

# need_from_conda NAME ARGUMENT...: has micromamba install conda-forge packages in the folder NAME, which becomes $tools.
need_from_conda() {
    tools=$target/tools/$1
    shift
    [[ $(cat "$tools/installed" 2>/dev/null) != "$*" ]] || return 0
    command -v micromamba >/dev/null || fail "install micromamba, which fetches these from conda-forge: $*"
    rm -rf "$tools"
    micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$tools" "$@" >/dev/null
    echo "$*" >"$tools/installed"
}

# Moves to a new folder, $scratch, which is removed when the script ends.
enter_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
}

# expect STATUS TEXT COMMAND...: the command must exit with STATUS and print TEXT. Its output stays in printed.txt.
expect() {
    local status=0
    "${@:3}" </dev/null >printed.txt 2>&1 || status=$?
    if ((status != $1)) || ! grep -qF -- "$2" printed.txt; then
        cat printed.txt
        fail "expected status $1 and \"$2\", but got status $status: ${*:3}"
    fi
    echo "ok: ${*:3}"
}

# expect_other_problem JAILBREAK: it stresses a right and a wrong solution to a problem that has only a spec and a reference.
expect_other_problem() {
    printf 'N\nA[N]\n\n1 <= N <= 20\n1 <= A <= 1e9\n' >sum.spec
    printf 'input()\nprint(sum(map(int, input().split())))\n' >sum.py
    cat >sum.cpp <<'SOURCE'
#include <iostream>
int main() {
    long long count, value, sum = 0;
    for (std::cin >> count; count-- && std::cin >> value;) sum += value;
    std::cout << sum << "\n";
}
SOURCE
    sed 's/long long/unsigned/' sum.cpp >narrow.cpp
    local problem=(--spec sum.spec --reference sum.py --no-cache)
    expect 0 passed "$1" stress sum.cpp "${problem[@]}" --time 1
    expect 1 'wrong answer' "$1" stress narrow.cpp "${problem[@]}" --time 60
}

# macOS has shasum, and Git Bash has sha256sum.
sha256() {
    if [[ $OSTYPE == darwin* ]]; then shasum --algorithm 256 "$@"; else sha256sum "$@"; fi
}
