#include "parallel/count/provenance.hpp"

#include <sys/utsname.h>
#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

#include <algorithm>
#include <array>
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

std::string date_in_utc() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  ::gmtime_r(&now, &parts);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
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

void validate_label(const std::string& label) {
  if (label.size() > max_label_size) {
    throw std::invalid_argument("a label may have up to " + std::to_string(max_label_size) +
                                " bytes, not " + std::to_string(label.size()));
  }
  if (!label.empty() && !checkpoint::is_utf8(label)) {
    throw std::invalid_argument("a label must be UTF-8 text");
  }
}

RunBook::RunBook(std::string label, std::string shard, Simd simd)
    : common_{.label = std::move(label),
              .release = version(),
              .date = date_in_utc(),
              .shard = std::move(shard)},
      here_(this_machine(simd)) {}

const RunBook::Entry& RunBook::run_on(const Machine* machine) {
  const Machine& wanted = machine != nullptr ? *machine : here_;
  const auto known = std::ranges::find(runs_, wanted, &Entry::machine);
  if (known != runs_.end()) return *known;
  Provenance provenance = common_;
  if (provenance.label.empty()) provenance.label = wanted.host.substr(0, max_label_size);
  provenance.cpu = wanted.cpu.substr(0, max_label_size);  // a line has a limit
  provenance.simd = wanted.simd;
  runs_.push_back({wanted, fresh_run_id(), std::move(provenance)});
  return runs_.back();
}

}  // namespace nqueens
