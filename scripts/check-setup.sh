# shellcheck shell=bash
# Sourced by the check-*.sh scripts: a release build on the PATH, and a temporary folder to work in.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
(cd "$root" && cargo build --release --locked --quiet --bin jailbreak)
PATH=$target/release:$PATH

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Fails unless the runs in two folders have the same rows, times apart.
same_rows() {
    cmp <(cut -d, -f1-11,13- "$1/timings.csv") <(cut -d, -f1-11,13- "$2/timings.csv")
}
