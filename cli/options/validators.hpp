// CLI11, and our validators for it. Each goes in an option's transform(), and rewrites the text as
// a plain number for CLI11 to store:
//
//   app.add_option("--repeat", options.repeat, "Samples")->transform(whole_number(1, 1000));
#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <limits>

namespace nqueens::cli {

// CLI::Range alone would read 010 as eight, and wrap -1 round.
CLI::Validator whole_number(std::uint64_t least = 0,
                            std::uint64_t most = std::numeric_limits<std::uint64_t>::max());

// Seconds and bytes, as in values.hpp. CLI::AsNumberWithUnit would keep only six digits.
CLI::Validator duration();
CLI::Validator byte_size();

// For a checkpoint to write. Refuses "", "-", and a new name whose ending promises another format.
CLI::Validator file_name();

}  // namespace nqueens::cli
