// Connects a call of the library to the terminal.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "nqueens/options.hpp"

namespace nqueens::cli {

// How the command line asks for the work to be run.
struct WorkArguments {
  Options options;
  ShowProgress progress = ShowProgress::on_terminal;
};

// A call that is given `options` stops on a signal or --timeout, and its progress and notices go to
// standard error.
struct Work {
  explicit Work(const WorkArguments& arguments,
                Interrupt::OnSignal on_signal = Interrupt::OnSignal::request_stop)
      : interrupt(on_signal), bar(arguments.progress), options(arguments.options) {
    options.stop = interrupt.token();
    options.progress = [this](const Progress& now) { bar.update(now); };
    // A range would repeat a notice about the machine for each n. Only checks are always listed.
    options.notice = [this](const Notice& notice) {
      if (notice.kind == Notice::Kind::check || said.insert(notice.text).second) bar.say(notice);
    };
  }

  // Says "timed out: STATE", or the like, and returns the exit status.
  int report_stop(const std::string& state) {
    bar.clear();
    bar.say(std::string(interrupt.cause()) + ": " + state);
    return interrupt.exit_status();
  }

  Interrupt interrupt;
  ProgressBar bar;
  Options options;
  std::set<std::string> said;
};

}  // namespace nqueens::cli
