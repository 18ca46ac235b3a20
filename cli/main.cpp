#include "cli/command.hpp"

int main(int argc, char** argv) { return nqueens::cli::run_command_line("nqueens", argc, argv); }
