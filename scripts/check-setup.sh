# shellcheck shell=bash
# Sourced by the check-*.sh scripts: a release build on the PATH, and a temporary folder to work in.
# shellcheck source=scripts/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

(cd "$root" && cargo build --release --locked --quiet --bin jailbreak)
PATH=$target/release:$PATH
enter_scratch

# Fails unless the runs in two folders have the same rows, times apart.
same_rows() {
    cmp <(cut -d, -f1-11,13-18 "$1/timings.csv") <(cut -d, -f1-11,13-18 "$2/timings.csv")
}
