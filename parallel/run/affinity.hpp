// Which CPUs this process may run on. Only Linux is asked; elsewhere the answer is all of them.
#pragma once

#include <pthread.h>

#include <optional>
#include <string>
#include <vector>

namespace nqueens {

// The system's numbers of some CPUs, in rising order.
using Cpus = std::vector<int>;

// How many CPUs are online, whoever may use them.
int machine_cpu_count();

// The CPUs that the calling thread or the main thread may run on. An OpenMP runtime that binds its
// threads pins both to one core, so the CPUs that the runtime started with count too.
Cpus process_cpus();

// A process's fair share, in CPUs, where `all` lists the CPUs of each process, its own included.
// Each CPU is divided among those that may use it: two processes on {0, 1, 2} get 1.5 each.
double share_of_cpus(const Cpus& own, const std::vector<Cpus>& all);

// If being confined to `cpus` CPUs holds back a process that asks for `threads` (0 means all), this
// gives the words for a warning: "one core", or "2 of its machine's 64 CPUs".
std::optional<std::string> confining_part(int cpus, int machine_cpus, int threads);

// Whether the environment tells an OpenMP runtime to bind its threads.
bool openmp_binds_threads();

// Where the system refuses, the thread stays where it was.
void let_thread_run_on(pthread_t thread, const Cpus& cpus);

}  // namespace nqueens
