#include "parallel/count/provenance.hpp"

#include <sys/utsname.h>
#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

#include <array>
#include <cmath>
#include <ctime>
#include <fstream>
#include <limits>
#include <random>
#include <stdexcept>
#include <utility>

#include "nqueens/nqueens.hpp"

namespace nqueens {
namespace {

utsname system_names() {
  utsname names{};
  ::uname(&names);
  return names;
}

// As the system gives it, or else the architecture, such as "aarch64".
std::string cpu_name() {
#ifdef __APPLE__
  std::array<char, 256> brand{};
  std::size_t size = brand.size() - 1;
  if (::sysctlbyname("machdep.cpu.brand_string", brand.data(), &size, nullptr, 0) == 0) {
    return brand.data();
  }
#endif
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return system_names().machine;
}

constexpr const char* utc_date_format = "%Y-%m-%dT%H:%M:%SZ";

std::string date_in_utc(std::time_t time) {
  std::tm parts{};
  ::gmtime_r(&time, &parts);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), utc_date_format, &parts)};
}

checkpoint::RunId fresh_run_id() {
  std::random_device entropy;
  return std::uniform_int_distribution<checkpoint::RunId>(
      checkpoint::no_run + 1, std::numeric_limits<checkpoint::RunId>::max())(entropy);
}

}  // namespace

Machine this_machine(Simd simd) {
  return {system_names().nodename, cpu_name(), std::string(simd.name)};
}

void validate_label(const std::string& label) {
  if (label.size() > max_label_size) {
    throw std::invalid_argument("a label may have up to " + std::to_string(max_label_size) +
                                " bytes, not " + std::to_string(label.size()));
  }
  if (!label.empty() && !checkpoint::is_utf8(label)) {
    throw std::invalid_argument("a label must be UTF-8 text");
  }
}

std::optional<std::time_t> parse_utc_date(const std::string& date) {
  std::tm parts{};
  const char* const end = ::strptime(date.c_str(), utc_date_format, &parts);
  if (end == nullptr || *end != '\0') return std::nullopt;
  return ::timegm(&parts);
}

RunBook::RunBook(std::string label, std::string shard, Simd simd, std::time_t began)
    : label_(std::move(label)), shard_(std::move(shard)), simd_(simd), began_(began) {}

checkpoint::RunId RunBook::run_of_record(const Machine* machine, double seconds, std::time_t now) {
  constexpr double tolerated_drift = 60;
  seconds_ += seconds;
  if (std::abs(std::difftime(now, began_) - seconds_) > tolerated_drift) {
    began_ = now - std::llround(seconds);
    seconds_ = seconds;
  }
  for (auto run = runs_.rbegin(); run != runs_.rend() && run->began == began_; ++run) {
    if (machine != nullptr ? run->machine == *machine : !run->machine) return run->id;
  }
  runs_.push_back(
      {fresh_run_id(), began_, machine != nullptr ? std::optional(*machine) : std::nullopt});
  return runs_.back().id;
}

void RunBook::describe_in(checkpoint::Ledger& ledger) {
  for (; described_ < runs_.size(); ++described_) {
    const Run& run = runs_[described_];
    const Machine machine = run.machine ? *run.machine : this_machine(simd_);
    // A line has a limit, so the system's names are cut as a label would be.
    ledger.add_run(run.id,
                   {.label = label_.empty() ? machine.host.substr(0, max_label_size) : label_,
                    .release = version(),
                    .cpu = machine.cpu.substr(0, max_label_size),
                    .simd = machine.simd,
                    .date = date_in_utc(run.began),
                    .shard = shard_});
  }
}

Provenance RunBook::announcement() const {
  return {.label = label_, .release = version(), .date = date_in_utc(began_), .shard = shard_};
}

}  // namespace nqueens
