#!/usr/bin/env bash
# Runs eight shards through GNU parallel, kills one on the way, and compares the merged rows with a single run's.
# shellcheck source=scripts/check-setup.sh
source "$(dirname "$0")/check-setup.sh"

# Stands in for jailbreak, and kills the first attempt at shard 3 as soon as that has written some rows.
cat >saboteur <<'SCRIPT'
#!/bin/sh
case "$*" in *"--shard 3/8"*) mkdir struck 2>/dev/null || exec jailbreak "$@" ;; *) exec jailbreak "$@" ;; esac
jailbreak "$@" &
until grep -qs bitboard "in parts/shard-3/timings.csv"; do sleep 0.01; done
kill -KILL $!
wait $!
echo $? >struck/status
exit 137
SCRIPT
chmod +x saboteur

JAILBREAK=$PWD/saboteur "$root/scripts/run-parallel.sh" "in parts" 8 --count 12000 --seed 5
[[ $(<struck/status) == 137 ]] || { echo "shard 3 finished before it could be killed" >&2; exit 1; }
jailbreak run --count 12000 --seed 5 --out whole >/dev/null
same_rows "in parts/merged" whole
echo "ok: eight shards, one of them killed and retried, give the rows of a single run"

"$root/scripts/run-parallel.sh" "in parts" 8 --count 12000 --seed 6 2>/dev/null && status=0 || status=$?
((status == 2)) || { echo "the shards of another seed gave status $status" >&2; exit 1; }
echo "ok: shards of another run are refused"

printf 'N\nA[N]\n\n1 <= N <= 1000\n1 <= A <= 9\n' >input.spec
printf '#!/bin/sh\nexec head -n 1\n' >first
chmod +x first
other=(--spec input.spec --reference first --program old=first --program new=first --threshold 1e6 --count 48)
"$root/scripts/run-parallel.sh" other 3 "${other[@]}" >/dev/null
jailbreak run "${other[@]}" --out other-whole >/dev/null
same_rows other/merged other-whole
echo "ok: a gate on another problem gives the same rows in shards"

# Stands in for ssh: the other host is a folder. Like sshd, it sets SHELL, which GNU parallel needs there.
mkdir home
cat >fake-ssh <<SCRIPT
#!/bin/sh
while [ "\$1" != other-host ]; do shift; done
shift
[ "\$1" != -- ] || shift
cd "$PWD/home" && SHELL=/bin/sh exec sh -c "\$*"
SCRIPT
chmod +x fake-ssh
for seed in 1 2; do
    rm -rf remote single
    PARALLEL_SSH=$PWD/fake-ssh HOSTS=other-host "$root/scripts/run-parallel.sh" remote 3 --count 300 --size 9 --seed $seed >/dev/null
    jailbreak run --count 300 --size 9 --seed $seed --out single >/dev/null
    same_rows remote/merged single
done
[[ -d home/remote ]] || { echo "nothing ran on the other host" >&2; exit 1; }
echo "ok: what an earlier run left on another host is not brought back"
