#!/usr/bin/env bash
# Has BAPCtools, problemtools, online-judge-tools and DMOJ's judge check the datasets that are meant for them.
# It installs each from PyPI under the target folder the first time. The checks themselves use no network.
# shellcheck source=scripts/check-setup.sh
source "$(dirname "$0")/check-setup.sh"

need_from_pypi bapctools bapctools==2026.10.0
need_from_pypi problemtools problemtools==1.20260907
need_from_pypi oj online-judge-tools==11.5.1 setuptools
need_from_pypi dmoj dmoj==4.1.0

# BAPCtools runs Python with PyPy, and fails if there is none. The validators work as well on CPython.
if ! command -v pypy3 >/dev/null; then
    mkdir bin
    ln -s "$(python3 -c 'import sys; print(sys.executable)')" bin/pypy3
    PATH=$PATH:$scratch/bin
fi

for format in icpc kattis oj; do jailbreak dataset --format "$format" --out "$format/jailbreak" >/dev/null; done

(cd icpc/jailbreak && bt validate --no-bar && bt run --no-bar)
verifyproblem kattis/jailbreak --parts config validators data submissions

# A package with two subtasks, one right and two wrong solutions.
cp "$root"/data/programs/right/levels.c "$root"/data/programs/wrong/{pocket.cpp,separate.py} .
for format in icpc kattis dmoj domjudge; do
    jailbreak dataset --format "$format" --groups "$root/data/groups.toml" --size 2-20 --minimize --time-limit 2 \
        --accepted levels.c --program pocket.cpp --program separate.py --out "groups/$format/jailbreak" >/dev/null
done
(cd groups/icpc/jailbreak && bt validate --no-bar && bt run --no-bar)
verifyproblem groups/kattis/jailbreak --parts config validators data submissions
"$target/tools/dmoj/bin/python" "$root/scripts/check_dmoj.py" groups/dmoj jailbreak solve | grep -x '0 30 70'
# No registry has DOMjudge. Its zip is a legacy package with more files, so problemtools can check all but the statement.
python3 -m zipfile --extract groups/domjudge/jailbreak/jailbreak.zip unzipped/jailbreak
cp -r groups/kattis/jailbreak/problem_statement unzipped/jailbreak
verifyproblem unzipped/jailbreak --parts config validators data submissions

# oj asks PyPI for a newer version of itself unless its cache says that it has just done so.
export XDG_CACHE_HOME=$scratch/cache
mkdir -p cache/online-judge-tools
printf '{"online-judge-tools": %s, "online-judge-api-client": %s}' \
    "{\"time\": $(date +%s), \"version\": \"0.1\"}"{,} >cache/online-judge-tools/pypi.json
c++ -O2 -o right "$root/data/programs/right/textbook.cpp"
c++ -O2 -w -o wrong "$root/data/programs/wrong/pocket.cpp"
oj test --directory oj/jailbreak --command ./right | tail -n 3
if oj test --directory oj/jailbreak --command ./wrong >/dev/null; then
    echo "oj passed a wrong solution" >&2
    exit 1
fi
echo "ok: all four tools accept their datasets"
