#!/usr/bin/env bash
# The manual's Slurm job array on a one-node cluster, with one job requeued and one cancelled.
#
# usage: slurm.sh PATH/TO/nqueens
#
# It needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2. The cluster has
# namespaces of its own, so it can reach no other, and none of its processes outlives the test.
if (($$ != 1)); then
  exec unshare --net --uts --pid --kill-child --mount-proc bash "$0" "$@"
fi
# shellcheck source=tests/recipes/recipes.sh
source "$(dirname "$0")/recipes.sh"

start_cluster() {
  hostname localhost
  ip link set lo up
  ip address add 192.0.2.1/32 dev lo # Slurm resolves no name while 127.0.0.1 is the only address
  mkdir state spool
  chmod 755 .
  mungekey --keyfile munge.key
  munged --foreground --force --key-file munge.key --socket "$PWD/munge.socket" \
    --pid-file munge.pid --seed-file munge.seed &>munge.log &
  export SLURM_CONF=$PWD/slurm.conf
  cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost CPUs=2
PartitionName=all Nodes=ALL Default=YES
END
  wait_until test -S munge.socket
  slurmctld -D &>slurmctld.log &
  wait_until scontrol ping
  slurmd -D &>slurmd.log &
  wait_until node_is_idle
}

node_is_idle() { [[ $(sinfo --noheader --format %T) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
is_pending() { [[ $(squeue --noheader --jobs "$1" --format %T) == PENDING ]]; }
submit() { sbatch --parsable --array 0-2 --cpus-per-task 1 job; }

# Stands in for the program, and keeps it slow for as long as the file `slow` exists.
rm bin/nqueens
cat >bin/nqueens <<'END'
#!/usr/bin/env bash
[[ -e slow ]] || exec "$nqueens" "$@"
exec "$nqueens" "$@" --simd scalar
END
chmod +x bin/nqueens

start_cluster
recipe long-counts.md SBATCH | sed 's/count 26/count 19/; s/64/3/' >job
touch slow
array=$(submit)
wait_until has_records q26-0.ckpt 1
wait_until has_records q26-1.ckpt 1
rm slow
scontrol requeue "${array}_0"
scancel "${array}_1"
wait_until is_pending "${array}_0"
scontrol update JobId="${array}_0" StartTime=now # or it would wait for two minutes
wait_until queue_is_empty
expect grep -q "terminated: .* the work is saved in 'q26-0.ckpt'" "slurm-${array}_0.out"
expect grep -q "resuming from 'q26-0.ckpt'" "slurm-${array}_0.out"
expect_error 3 '(all in shard 1/3)' merge q26-*.ckpt

submit >/dev/null
wait_until queue_is_empty
expect_output 4968057848 merge q26-*.ckpt
expect_status 0 status q26-*.ckpt --json
expect jq -e '(.runs | map(.shard) | sort) == ["0/3", "0/3", "1/3", "1/3", "2/3"]
  and .tasks_confirmed == 0' stdout >/dev/null
