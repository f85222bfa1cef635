#!/usr/bin/env bash
# Starts a private one-node Slurm, runs the launcher on it, and compares the merged rows with a single run's.
# Needs root, and Debian's slurmctld, slurmd, slurm-client and munge.
# shellcheck source=scripts/check-setup.sh
source "$(dirname "$0")/check-setup.sh"

node=$(hostname -s)
export SLURM_CONF=$scratch/slurm.conf
mkdir state spool
chmod 755 "$scratch"
cat >"$SLURM_CONF" <<CONF
ClusterName=check
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
MaxArraySize=4
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$node NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=all Nodes=ALL Default=YES State=UP
CONF

daemons=()
trap 'kill "${daemons[@]}"; wait; rm -rf "$scratch"' EXIT
mungekey --create --keyfile munge.key
munged --foreground --key-file munge.key --socket "$scratch/munge.socket" --pid-file munge.pid --seed-file munge.seed 2>munge.log &
daemons+=($!)
timeout 20 sh -c 'until test -S munge.socket; do sleep 0.1; done' || { cat munge.log; exit 1; }
for daemon in slurmctld slurmd; do
    "$daemon" -D 2>"$daemon.log" &
    daemons+=($!)
done
timeout 60 sh -c 'until sinfo --noheader 2>/dev/null | grep -q " idle "; do sleep 1; done' || { cat slurm*.log; exit 1; }

timeout 300 "$root/scripts/run-slurm.sh" parts 4 --count 4000 --seed 5
jailbreak run --count 4000 --seed 5 --out whole >/dev/null
same_rows parts/merged whole
echo "ok: four shards, in Slurm arrays of up to three, give the rows of a single run"
