#!/usr/bin/env bash
# Installs the archive and the wheel outside the checkout, and uses each with no Rust on the PATH.
# Usage: scripts/check-release.sh [DIR]    DIR is what release.sh wrote, and dist/ by default.
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
dist=$(cd "${1:-$root/dist}" && pwd)
(cd "$dist" && sha256 --check ./*.sha256)
enter_scratch
# The copy in data/ is a symbolic link, which Git for Windows checks out as text.
cp "$root/crates/builtin/src/dataset/package/textbook.cpp" textbook.cpp
cp "$root/data/programs/wrong/pocket.cpp" .

if [[ -e $(echo "$dist"/*.zip) ]]; then unzip -q "$dist"/*.zip; else tar -xzf "$dist"/*.tar.gz; fi
mv jailbreak-* archive
for file in LICENSE LICENSE-THIRD-PARTY completions/jailbreak.bash man/man1/jailbreak{,-stress}.1; do
    [[ -s archive/$file ]] || fail "the archive has no $file"
done
pip=$(make_venv "$scratch/pip")
"$pip/pip" install --quiet --no-index --disable-pip-version-check "$dist"/*.whl
need_from_pypi uv uv
UV_TOOL_DIR=uv/tools UV_TOOL_BIN_DIR=uv/bin uv tool install --quiet --offline --no-cache --python "$pip/python" "$dist"/*.whl
copies=("$scratch/archive" "$pip" "$scratch/uv/bin")

if [[ $OSTYPE == linux* ]]; then
    # A fourth copy loads glibc 2.17, of 2012, in place of this machine's.
    case $(uname -m) in
    aarch64) need_from_conda old-glibc sysroot_linux-aarch64=2.17 patchelf ;;
    *) need_from_conda old-glibc sysroot_linux-64=2.17 patchelf ;;
    esac
    libraries=$(echo "$tools"/*-conda-linux-gnu/sysroot/lib64)
    mkdir old-glibc
    "$tools/bin/patchelf" --set-interpreter "$libraries/ld-2.17.so" --force-rpath --set-rpath "$libraries" \
        --output old-glibc/jailbreak archive/jailbreak
    copies+=("$scratch/old-glibc")
fi

while rust=$(command -v cargo || command -v rustc); do
    shorter=$(tr : '\n' <<<"$PATH" | grep -vxF "${rust%/*}" | paste -sd: -)
    [[ $shorter != "$PATH" ]] || fail "cannot take $rust off the PATH"
    PATH=$shorter
done
for copy in "${copies[@]}"; do
    expect 0 'Every answer is right on 10,000 maps' "$copy/jailbreak" run
    expect 0 passed "$copy/jailbreak" stress textbook.cpp --time 1 --no-cache
    expect 1 unreached-minus-one "$copy/jailbreak" stress pocket.cpp --no-cache
    expect_other_problem "$copy/jailbreak"
done
echo "ok: the archive and the wheel work"
