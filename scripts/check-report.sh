#!/usr/bin/env bash
# Opens each kind of page in headless Chromium, light and dark, wide and narrow, and fails if it overflows sideways.
# Usage: scripts/check-report.sh [DIR]    The screenshots go to DIR, or to report-screenshots in the target folder.
shots=${1:+$(realpath -m "$1")}
# shellcheck source=scripts/check-setup.sh
source "$(dirname "$0")/check-setup.sh"
shots=${shots:-$target/report-screenshots}
mkdir -p "$shots"

cp "$root"/data/programs/right/{textbook.cpp,levels.c} "$root/data/programs/wrong/pocket.cpp" .
for run in run later; do
    jailbreak run --count 1000 --program levels.c --program textbook.cpp --program pocket.cpp --out $run >/dev/null || test $? = 1
done
jailbreak report run later --out history >/dev/null

browser=(chromium --headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update
    --disable-sync --hide-scrollbars --allow-file-access-from-files --user-data-dir="$scratch/profile")
((EUID != 0)) || browser+=(--no-sandbox)

# Checks that the page $1 has $2 charts, in the colour scheme $3 and at the width $4.
check_page() {
    # A window cannot be as narrow as a phone, but a frame can, and it passes its colour scheme on.
    cat >frame.html <<PAGE
<body style="margin:0;color-scheme:$3"><iframe src="$1" width="$4" height="8000" frameborder="0"
onload="const page = contentDocument.documentElement, count = (what) => page.querySelectorAll(what).length;
document.title = 'overflow ' + (page.scrollWidth - page.clientWidth) + ', charts ' + count('svg.chart')"></iframe>
PAGE
    local found
    found=$("${browser[@]}" --dump-dom frame.html 2>/dev/null | grep -o '<title>.*</title>')
    echo "$1, $3, $4 wide: $found"
    [[ $found == *"overflow 0, charts $2"* ]] || exit 1
    "${browser[@]}" --window-size="$4,8000" --screenshot="$shots/$(basename "$1" .html)-$3-$4.png" frame.html 2>/dev/null
}

for scheme in light dark; do
    for width in 1100 360; do
        check_page run/report.html 3 $scheme $width
        check_page history/trend.html 5 $scheme $width
    done
done
echo "ok: the pages fit every screen; the screenshots are in $shots"
