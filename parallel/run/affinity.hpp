// Which CPUs this process may run on. Only Linux is asked; elsewhere the answer is all of them.
#pragma once

#include <pthread.h>

#include <optional>
#include <string>
#include <vector>

namespace nqueens {

// The system's numbers for some CPUs, rising.
using Cpus = std::vector<int>;

// How many CPUs are online, whoever may use them.
int machine_cpu_count();

// Those of the calling thread and of the main thread. An OpenMP runtime that binds its threads has
// narrowed these to one core, so the CPUs that it was given count too.
Cpus process_cpus();

// A process's fair share, in CPUs, where `all` lists the CPUs of each process, its own included.
// Each CPU is divided among those that may use it: two processes on {0, 1, 2} get 1.5 each.
double share_of_cpus(const Cpus& own, const std::vector<Cpus>& all);

// Where `cpus` of a machine's hold back a process that asks for so many threads (0: all), they are
// named for a warning: "one core", or "2 of its machine's 64 CPUs".
std::optional<std::string> confining_part(int cpus, int machine_cpus, int threads);

// Whether the environment tells an OpenMP runtime to bind its threads.
bool openmp_binds_threads();

// Where the system refuses, the thread stays where it was.
void let_thread_run_on(pthread_t thread, const Cpus& cpus);

}  // namespace nqueens
