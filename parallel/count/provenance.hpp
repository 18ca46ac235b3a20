// What a run tells a checkpoint about itself, so that each record can be traced to it.
#pragma once

#include <string>
#include <vector>

#include "core/simd/target.hpp"
#include "nqueens/long_counts.hpp"
#include "parallel/checkpoint/lines.hpp"

namespace nqueens {

struct Machine {
  std::string host;
  std::string cpu;
  std::string simd;

  friend bool operator==(const Machine&, const Machine&) = default;
};

Machine this_machine(Simd simd);

// As the system gives it, or else the architecture, such as "aarch64".
std::string cpu_name();

// Throws std::invalid_argument unless it is UTF-8 of at most max_label_size bytes.
void validate_label(const std::string& label);

// The runs that one start of a count makes: one for each machine that takes part.
class RunBook {
 public:
  struct Entry {
    Machine machine;
    checkpoint::RunId id;
    Provenance provenance;
  };

  // An empty label stands for each machine's name.
  RunBook(std::string label, std::string shard, Simd simd);

  // Null means this machine. The result is valid until the next call.
  const Entry& run_on(const Machine* machine);

 private:
  Provenance common_;
  Machine here_;
  std::vector<Entry> runs_;
};

}  // namespace nqueens
