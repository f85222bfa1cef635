#!/usr/bin/env bash
# Opens a report in headless Chromium, light and dark, wide and narrow, and fails if it overflows sideways.
# Usage: scripts/check-report.sh [DIR]    The screenshots go to DIR, or to report-screenshots in the target folder.
shots=${1:+$(realpath -m "$1")}
# shellcheck source=scripts/check-setup.sh
source "$(dirname "$0")/check-setup.sh"
shots=${shots:-$target/report-screenshots}
mkdir -p "$shots"

cp "$root/data/programs/right/textbook.cpp" "$root/data/programs/wrong/pocket.cpp" .
jailbreak run --count 2000 --program textbook.cpp --program pocket.cpp --out run >/dev/null || test $? = 1

browser=(chromium --headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update
    --disable-sync --hide-scrollbars --allow-file-access-from-files --user-data-dir="$scratch/profile")
((EUID != 0)) || browser+=(--no-sandbox)

for scheme in light dark; do
    for width in 1100 360; do
        # A window cannot be as narrow as a phone, but a frame can, and it passes its colour scheme on.
        cat >frame.html <<PAGE
<body style="margin:0;color-scheme:$scheme"><iframe src="run/report.html" width="$width" height="6000" frameborder="0"
onload="const page = contentDocument.documentElement, count = (what) => page.querySelectorAll(what).length;
document.title = 'overflow ' + (page.scrollWidth - page.clientWidth) + ', charts ' + count('svg.chart')"></iframe>
PAGE
        found=$("${browser[@]}" --dump-dom frame.html 2>/dev/null | grep -o '<title>.*</title>')
        echo "$scheme, $width wide: $found"
        [[ $found == *'overflow 0, charts 4'* ]] || exit 1
        "${browser[@]}" --window-size="$width,$((width > 500 ? 3600 : 6000))" --screenshot="$shots/$scheme-$width.png" frame.html 2>/dev/null
    done
done
echo "ok: the report fits every screen; the screenshots are in $shots"
