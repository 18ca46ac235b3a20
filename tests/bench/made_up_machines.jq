# Turns a real report into that of a machine that we do not have. Every figure here is invented.
def samples($median): [0.985, 1.0, 1.02, 0.995, 1.04] | map(. * $median);

def result($threads; $seconds; $busy):
  {threads: $threads, threads_ran: $threads, samples: samples($seconds), median_seconds: $seconds,
   busy_seconds: ($threads * $seconds * $busy)};

def scores($threads; $one; $all):
  {workload: "dfs-score-1", n: 20, threads: $threads, one_thread: $one, all_threads: $all,
   one_thread_samples: samples($one), all_threads_samples: samples($all)};

# The input is a thread's number. Each thread ends somewhere in the last fifth of the run.
def blocks($seconds; $speed):
  ($seconds * (1 - 0.2 * (. * 37 % 101) / 101)) as $last
  | [range(16) | [$last * . / 16, $last * (. + 1) / 16, 12, $speed]];

if $machine == "server" then
  .context += {cpu: "Invented 64-Core Server Processor 9000", workload: "dfs-19-v1", packages: 2,
               physical_cores: 128, logical_cpus: 256, threads_per_core: 2, threads_available: 256}
  | .scores = scores(256; 301; 46200)
  | .results = [result(8; 5.6; 1), result(16; 2.83; 1), result(32; 1.45; 0.99), result(64; 0.77; 0.98),
                result(128; 0.43; 0.95), result(256; 0.36; 0.9)]
  | .timeline = [range(256) | blocks(0.36; if . % 16 == 0 then 0.45 else 0.62 end)]
elif $machine == "hybrid" then
  .context += {cpu: "Invented Hybrid 8P+16E", workload: "dfs-17-v1", physical_cores: 24,
               logical_cpus: 24, threads_per_core: 1, threads_available: 24,
               core_types: [{name: "Performance", physical_cores: 8, logical_cpus: 8},
                            {name: "Efficiency", physical_cores: 16, logical_cpus: 16}]}
  | .scores = scores(24; 520; 8100)
  | .results = [result(1; 3.6; 1), result(2; 1.81; 1), result(4; 0.92; 1), result(8; 0.48; 0.99),
                result(16; 0.32; 0.96), result(24; 0.25; 0.9)]
  | .timeline = [range(24) | blocks(0.25; if . % 3 == 0 then 0.95 else 0.55 end)]
else
  .context += {label: "<img src=x> & a laptop with a label that is much too long for any chart, 笔记本",
               workload: "dfs-17-v1", physical_cores: 4, logical_cpus: 8, threads_per_core: 2,
               threads_available: 8}
  | .scores = scores(8; 410; 1900)
  | .results = [result(1; 4.4; 1), result(2; 2.3; 1), result(4; 1.25; 1), result(8; 0.98; 0.97)]
  | .timeline = [range(8) | blocks(0.98; 0.58)]
end
| .warnings = []
