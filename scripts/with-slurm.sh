#!/usr/bin/env bash
# Runs a command beside a one-node Slurm, on loopback in a network namespace of its own. It needs root.
set -euo pipefail
export PATH="$PATH:/usr/sbin:/sbin"
[ -n "${TEST_SLURM:-}" ] || TEST_SLURM=1 exec unshare --net bash "$0" "$@"

ip link set lo up
# With no address but 127.0.0.1, the host's own name does not resolve.
ip address add 127.0.0.2/8 dev lo

home=$(mktemp -d)
chmod 755 "$home"
daemons=()
stop() {
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$home"
}
trap stop EXIT

host=$(hostname -s)
mkdir "$home/state" "$home/spool"
export SLURM_CONF="$home/slurm.conf"
printf '%s\n' >"$SLURM_CONF" \
  ClusterName=holdshort "SlurmctldHost=$host(127.0.0.1)" SlurmUser=root \
  AuthType=auth/munge "AuthInfo=socket=$home/munge.sock" CommunicationParameters=NoCtldInAddrAny,NoInAddrAny \
  "StateSaveLocation=$home/state" "SlurmdSpoolDir=$home/spool" "SlurmctldPidFile=$home/ctld.pid" "SlurmdPidFile=$home/d.pid" \
  ProctrackType=proctrack/linuxproc TaskPlugin=task/none MpiDefault=none \
  "NodeName=$host NodeAddr=127.0.0.1 CPUs=2 State=UNKNOWN" "PartitionName=only Nodes=$host Default=YES State=UP"

start() {
  "$@" >>"$home/log" 2>&1 &
  daemons+=($!)
}
await() {
  for _ in $(seq 300); do
    eval "$1" && return
    sleep 0.2
  done
  cat "$home/log" >&2
  echo "Slurm did not come up: $1" >&2
  exit 1
}

mungekey --create --keyfile "$home/munge.key"
start munged --foreground --force --key-file "$home/munge.key" --socket "$home/munge.sock" --pid-file "$home/munge.pid" --seed-file "$home/munge.seed"
await '[ -S "$home/munge.sock" ]'
start slurmctld -D -c
start slurmd -D
await '[ "$(sinfo --noheader --format %t 2>/dev/null)" = idle ]'

"$@"
