// Which CPUs this process may run on. Only Linux is asked; elsewhere the answer is all of them.
#pragma once

#include <pthread.h>

#include <vector>

namespace nqueens {

// The system's numbers for some CPUs, rising.
using Cpus = std::vector<int>;

// How many CPUs are online, whoever may use them.
int machine_cpu_count();

// Those of the calling thread and of the main thread. An OpenMP runtime that binds its threads has
// narrowed these to one core, so the CPUs that it was given count too.
Cpus process_cpus();

// Whether the environment tells an OpenMP runtime to bind its threads.
bool openmp_binds_threads();

// Where the system refuses, the thread stays where it was.
void let_thread_run_on(pthread_t thread, const Cpus& cpus);

}  // namespace nqueens
