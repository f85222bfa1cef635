#!/usr/bin/env bash
# Has BAPCtools, problemtools, online-judge-tools and DMOJ's judge check the datasets that are meant for them.
# It installs each from PyPI under the target folder the first time. The checks themselves use no network.
# shellcheck source=scripts/check-setup.sh
source "$(dirname "$0")/check-setup.sh"

need_from_pypi bapctools bapctools==2026.10.0
need_from_pypi problemtools problemtools==1.20260907
need_from_pypi oj online-judge-tools==11.5.1 setuptools
need_from_pypi dmoj dmoj==4.1.0

# BAPCtools keeps each package's UUID with the user's settings, and fails on a second package that has the same one.
export XDG_CONFIG_HOME=$scratch/config

# BAPCtools runs Python with PyPy, and fails if there is none. The validators work as well on CPython.
if ! command -v pypy3 >/dev/null; then
    mkdir bin
    ln -s "$(python3 -c 'import sys; print(sys.executable)')" bin/pypy3
    PATH=$PATH:$scratch/bin
fi

for format in icpc kattis oj; do jailbreak dataset --format "$format" --out "$format/jailbreak" >/dev/null; done

(cd icpc/jailbreak && bt validate --no-bar && bt run --no-bar)
verifyproblem kattis/jailbreak --parts config validators data submissions

# A package with two subtasks. Its solutions have a header, a module, a class of another name, and a fault in one subtask.
cp "$root"/data/programs/wrong/{pocket.cpp,separate.py} .
cp "$root/data/programs/right/Escape.java" fast.java
mkdir library
cp "$root/data/programs/right/levels.c" library
echo '#include "library/levels.c"' >levels.c
echo 'import separate' >wrapper.py
# problemtools asks for Java 21, so the Java solution is left to BAPCtools.
for format in icpc kattis dmoj domjudge; do
    java=()
    [[ $format != icpc ]] || java=(--accepted fast.java)
    jailbreak dataset --format "$format" --groups "$root/data/groups.toml" --size 2-20 --minimize --time-limit 2.5 \
        --accepted levels.c "${java[@]}" --program pocket.cpp --program wrapper.py --out "groups/$format/jailbreak" >/dev/null
done
(cd groups/icpc/jailbreak && bt validate --no-bar && bt run --no-bar)
expect 0 'pocket.cpp (C++) OK: AC (30)' verifyproblem groups/kattis/jailbreak --parts config validators data submissions

# The limit binds, though the format's own rule would give a whole second.
cat - "$root/data/programs/right/zero_one.py" >slow.py <<'PYTHON'
import io, sys, time
sys.stdin = io.StringIO(sys.stdin.read())
while sys.stdin.getvalue().startswith("1\n") and time.process_time() < 0.8:
    pass
PYTHON
jailbreak dataset --format kattis --size 2-4 --time-limit 0.5 --program slow.py --out half/jailbreak >/dev/null
expect 0 'OK: TLE' verifyproblem half/jailbreak --parts config submissions

c++ -O2 -w -o wrong pocket.cpp
dmoj=("$target/tools/dmoj/bin/python" "$root/scripts/check_dmoj.py" groups/dmoj)
"${dmoj[@]}" jailbreak solve | grep -x 100
"${dmoj[@]}" sh -c 'jailbreak solve | xargs' | grep -x 100
"${dmoj[@]}" ./wrong | grep -x 30
# This solves only what the first subtask allows, and the sample is not among that.
"${dmoj[@]}" sh -c 'cat >input && jailbreak validate input --size 2-10 >/dev/null && jailbreak solve input' | grep -x 30
# No registry has DOMjudge. Its zip is a legacy package with more files, so problemtools can check all but the statement.
python3 -m zipfile --extract groups/domjudge/jailbreak/jailbreak.zip unzipped/jailbreak
cp -r kattis/jailbreak/problem_statement unzipped/jailbreak
verifyproblem unzipped/jailbreak --parts config validators data submissions

# The setter's how-to, whose problem is not Jailbreak. Its checker is the only part that the page lacks.
mkdir -p own/samples
for file in input.spec three.cpp samples/1.in groups.toml; do
    sed -n "\\%^\`\`\`.* file=$file\$%,/^\`\`\`\$/p" "$root/docs/how-to/set-a-problem.md" | sed '1d;$d' >"own/$file"
done
cat >own/checker.py <<'PYTHON'
import sys
sys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())
PYTHON
(
    cd own
    c++ -O2 -o three three.cpp
    for checking in --tolerance=1e-6 --checker=checker.py; do
        for format in icpc kattis dmoj; do
            jailbreak dataset --spec input.spec --reference three.cpp --samples samples --groups groups.toml --time-limit 1 \
                "$checking" --mutants 0 --minimize --format "$format" --out "$format/jailbreak" --force >/dev/null
        done
        (cd icpc/jailbreak && bt validate --no-bar && bt run --no-bar)
        expect 0 'three.cpp (C++) OK: AC (100)' verifyproblem kattis/jailbreak --parts config validators data submissions
        "$target/tools/dmoj/bin/python" "$root/scripts/check_dmoj.py" dmoj ./three | grep -x 100
        "$target/tools/dmoj/bin/python" "$root/scripts/check_dmoj.py" dmoj echo 0 | grep -x 0
    done
)

# oj asks PyPI for a newer version of itself unless its cache says that it has just done so.
export XDG_CACHE_HOME=$scratch/cache
mkdir -p cache/online-judge-tools
printf '{"online-judge-tools": %s, "online-judge-api-client": %s}' \
    "{\"time\": $(date +%s), \"version\": \"0.1\"}"{,} >cache/online-judge-tools/pypi.json
c++ -O2 -o right "$root/data/programs/right/textbook.cpp"
oj test --directory oj/jailbreak --command ./right | tail -n 3
if oj test --directory oj/jailbreak --command ./wrong >/dev/null; then
    echo "oj passed a wrong solution" >&2
    exit 1
fi
echo "ok: all four tools accept their datasets"
