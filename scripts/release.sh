#!/usr/bin/env bash
# Builds an archive and a Python wheel for this platform, tries both, and replaces dist/ with them and their checksums.
# On Windows, run it in Git Bash.
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
enter_scratch
cd "$root"

triple=$(rustc --print host-tuple)
if [[ $triple == *-linux-gnu ]]; then
    # Zig links against the symbols of glibc 2.17, whichever glibc this machine has.
    need_from_pypi release maturin==1.17.1 ziglang==0.15.2
    portable=(--zig --compatibility manylinux2014)
else
    need_from_pypi release maturin==1.17.1
    portable=(--compatibility pypi)
fi
# Without this, the binary needs the Visual C++ runtime to be installed.
[[ $triple != *-msvc ]] || export RUSTFLAGS="${RUSTFLAGS:-} -Ctarget-feature=+crt-static"

python=$tools/python
"$python" scripts/third_party_licenses.py >LICENSE-THIRD-PARTY
PATH=$tools:$PATH maturin build --release --strip --target "$triple" "${portable[@]}" --out "$scratch/dist"

# The archive gets the wheel's own binary.
cd "$scratch"
"$python" -m zipfile --extract dist/*.whl wheel
name=jailbreak-$(cargo pkgid --manifest-path "$root/crates/runner/Cargo.toml" | sed 's/.*@//')-$triple
mkdir -p "$name"/{completions,man/man1}
install -m 755 wheel/*.data/scripts/jailbreak* "$name"
cp -R "$root"/{README.md,CHANGELOG.md,LICENSE,docs} "$name"
mv "$root/LICENSE-THIRD-PARTY" "$name"
for pair in bash=jailbreak.bash zsh=_jailbreak fish=jailbreak.fish powershell=_jailbreak.ps1 elvish=jailbreak.elv; do
    "$name/jailbreak" completions "${pair%=*}" >"$name/completions/${pair#*=}"
done
"$name/jailbreak" man >"$name/man/man1/jailbreak.1"
sed -n 's/^jailbreak\\-\(.*\)(1)$/\1/p' "$name/man/man1/jailbreak.1" | while read -r command; do
    "$name/jailbreak" man "$command" >"$name/man/man1/jailbreak-$command.1"
done
if [[ $triple == *-windows-* ]]; then
    "$python" -m zipfile --create "dist/$name.zip" "$name"
else
    tar -czf "dist/$name.tar.gz" "$name"
fi
(cd dist && for file in *; do sha256 "$file" >"$file.sha256"; done)

"$root/scripts/check-release.sh" dist
rm -rf "$root/dist"
mv dist "$root/dist"
ls "$root"/dist/*
