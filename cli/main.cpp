#include "cli/command.hpp"
#include "cli/terminal/interrupt.hpp"

int main(int argc, char** argv) {
  nqueens::cli::prepare_process();
  return nqueens::cli::end_process(nqueens::cli::run_command_line("nqueens", argc, argv));
}
