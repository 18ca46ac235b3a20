// How the process starts and ends: its standard descriptors and its signals.
#pragma once

#include <string_view>

namespace nqueens::cli {

// Call this before opening any file. From then on SIGINT, SIGTERM and SIGHUP end the process
// through end_suddenly(), unless they were ignored at the start, as under nohup.
void prepare_process();

// Sends those signals to a pipe instead, each as one byte. -1 turns that off.
void divert_signals(int descriptor);

// The first signal that was diverted, or 0.
int diverted_signal();

// Returns the status for main(), or dies of the diverted signal. A shell ends its loop on Ctrl-C
// only if the program dies of the signal. It shows the status 128 plus the signal either way.
int end_process(int status);

// Ends the process at once, from any thread or a signal handler. A status above 128 stands for the
// signal to die of.
[[noreturn]] void end_suddenly(int status);

// Names the one unfinished file that end_suddenly() removes. An empty path names none.
void remove_at_sudden_end(std::string_view path);

}  // namespace nqueens::cli
