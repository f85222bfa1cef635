#!/usr/bin/env bash
# Builds jailbreak for Windows with MinGW and uses it under Wine: the tests, the main job and stress.
# Wine is not Windows: docs/platforms.md says what this cannot show.
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

triple=x86_64-pc-windows-gnu
need_packages wine=wine /usr/lib/wine/wine64=wine64 pgrep=procps \
    x86_64-w64-mingw32-gcc=gcc-mingw-w64-x86-64 x86_64-w64-mingw32-g++=g++-mingw-w64-x86-64
need_rust_target $triple
need_from_conda powershell powershell
PATH=$PATH:$tools/bin
# A compiler and an interpreter that run on Windows themselves.
need_from_conda windows-toolchains --platform win-64 python=3.11 m2w64-gcc
export WINEPATH="Z:$tools;Z:$tools/Library/mingw-w64/bin;Z:$target/$triple/release"
export WINEPREFIX=$target/tools/wine WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
export POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

enter_scratch
wineboot --init >/dev/null 2>&1
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[[ -e $library ]] || x86_64-w64-mingw32-gcc -shared -o "$library" "$root/scripts/windows/bcryptprimitives.c"

echo "== the tests, which include the seed digests"
# Under Wine, Python cannot start if its standard error is a redirected file, so that goes to the pipe too.
(cd "$root" && cargo test --locked --target $triple --workspace --exclude jailbreak-benches --lib --tests) 2>&1 | tee tests.txt
grep -q 'gives_the_maps_that_it_always_has ... ok' tests.txt || fail "the seed digests did not run"

(cd "$root" && cargo build --locked --quiet --release --target $triple --bin jailbreak)
mkdir bin
printf '#!/usr/bin/env bash\nexec wine %q "$@"\n' "$target/$triple/release/jailbreak.exe" >bin/jailbreak
chmod +x bin/jailbreak
PATH=$scratch/bin:$PATH

# wait_for COMMAND...: until it succeeds, for at most a minute.
wait_for() {
    for _ in {1..600}; do
        "$@" >/dev/null && return
        sleep 0.1
    done
    fail "timed out: $*"
}

# The programs under test are the only Windows processes that work in the scratch folder with this argument.
is_sleeping() {
    for process in $(pgrep --full ' sleeps *$'); do
        [[ $(readlink "/proc/$process/cwd") == "$scratch" && $(<"/proc/$process/comm") == faulty.exe ]] && return
    done 2>/dev/null
    return 1
}
is_quiet() { ! is_sleeping; }

echo "== the main job, and replacing its folder"
expect 0 'Every answer is right on 10,000 maps' jailbreak run --out run
expect 2 'is not empty' jailbreak run --out run
expect 0 'Every answer is right on 100 maps' jailbreak run --count 100 --out run --force
expect 0 '44 ' jailbreak dataset --out tests
expect 0 '8 ' jailbreak dataset --minimize --out tests --force
expect 0 'legal' jailbreak validate tests

echo "== stress on source: a wrong program and its replay in PowerShell, right ones, and one that recurses"
cp "$root/data/programs/wrong/pocket.cpp" "it's \$mine.cpp"
cp "$root"/data/programs/{right/{textbook.cpp,zero_one.py},wrong/separate.py} .
expect 1 'unreached-minus-one' jailbreak stress "it's \$mine.cpp" --no-cache --out 'the result'
expect 1 'got -3' pwsh -NoProfile -Command "$(tail -n 1 printed.txt)"
expect 0 'passed' jailbreak stress textbook.cpp --time 1 --no-cache
expect 1 'separate-routes' jailbreak stress separate.py --no-cache
expect 0 'passed' jailbreak stress zero_one.py --size 2-12 --time 1 --no-cache
printf '$$\n..\n' >tiny.in
# With the linker's default stack of 2 MB, this would overflow.
cat >deep.c <<'SOURCE'
#include <stdio.h>
int down(int depth) { volatile char frame[1024] = {0}; return depth ? down(depth - 1) + frame[1] : 0; }
int main(void) { printf("%d\n", down(100000)); }
SOURCE
expect 0 'passed' jailbreak stress deep.c --input tiny.in --no-cache --no-sanitizers
# This aborts as libstdc++ does when an assertion fails. Older versions print the message on standard output.
for stream in stdout stderr; do
    cat >asserts.cpp <<SOURCE
#include <cstdio>
#include <cstdlib>
int main() {
#ifdef _GLIBCXX_ASSERTIONS
    fprintf($stream, "vector:1: operator[]: Assertion 'n < size()' failed.\n");
    abort();
#endif
    puts("0");
}
SOURCE
    expect 1 'undefined behaviour' jailbreak stress asserts.cpp --input tiny.in --shrink-time 0.01 --no-cache
done

echo "== stress on another problem"
expect_other_problem jailbreak

echo "== stress on an executable that hangs or misbehaves"
x86_64-w64-mingw32-g++ -O2 -w -static -o faulty.exe "$root/crates/runner/tests/programs/faulty.cpp"
briefly=(--input tiny.in --shrink-time 0.01 --no-cache)
expect 0 'passed' jailbreak stress faulty.exe "${briefly[@]}"
expect 1 'time limit' jailbreak stress "${briefly[@]}" --time-limit 0.2 -- ./faulty.exe spins-with-children
is_quiet || fail "a child of a program that hung is still running"
expect 0 'passed' jailbreak stress "${briefly[@]}" -- ./faulty.exe leaves-children
is_quiet || fail "a child of a program that ended is still running"
expect 1 'memory limit' jailbreak stress "${briefly[@]}" -- ./faulty.exe hoards
expect 1 'output limit' jailbreak stress "${briefly[@]}" --time-limit 30 -- ./faulty.exe floods-output
expect 1 'exit status 3' jailbreak stress "${briefly[@]}" -- ./faulty.exe exits-3
expect 1 'access violation' jailbreak stress "${briefly[@]}" -- ./faulty.exe writes-to-null

echo "== the lock, Ctrl-C, and being killed"
# Without job control, a background command ignores Ctrl-C.
set -m
for signal in INT KILL; do
    jailbreak stress "${briefly[@]}" --time-limit 100 --out locked -- ./faulty.exe sleeps </dev/null >held.txt 2>&1 &
    holder=$!
    wait_for is_sleeping
    expect 2 'another run is writing' jailbreak run --count 1 --out locked
    kill -$signal $holder
    status=0
    wait $holder || status=$?
    [[ $signal == KILL || ($status == 130 && ! -e locked) ]] || fail "Ctrl-C gave status $status, or left the folder"
    wait_for is_quiet
done
expect 0 'Every answer is right' jailbreak run --count 1 --out locked
echo "ok: jailbreak works under Wine"
