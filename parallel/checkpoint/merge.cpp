#include "parallel/checkpoint/merge.hpp"

#include <deque>
#include <optional>
#include <random>
#include <stdexcept>
#include <utility>

#include "parallel/checkpoint/append_file.hpp"
#include "parallel/checkpoint/reader.hpp"

namespace nqueens::checkpoint {
namespace {

constexpr std::size_t write_size = 1 << 16;

Merged empty_merge(const Reader& reader) {
  const Header& header = reader.required_header();
  auto plan = reader.make_plan(header.problem, header.engine, header.symmetry);
  const Plan& planned = *plan;
  return {std::move(plan), Ledger(planned), {}};
}

void write_all(const Ledger& ledger, AppendFile& file, const std::stop_token& stop) {
  RecordWriter writer(ledger.plan());
  std::string text = format_line(Header::of(ledger.plan()));
  file.create();
  ledger.for_each_record([&](const Record& record) {
    throw_if_stopped(stop);
    text += writer.line(record, ledger.provenance(record.run));
    if (text.size() >= write_size) file.append(std::exchange(text, {}));
  });
  file.append(text);
  file.sync();
}

// The old file stays whole until the new one is on the disk.
void replace_with(const Ledger& ledger, const std::filesystem::path& path,
                  const std::stop_token& stop) {
  std::error_code error;
  std::filesystem::path target = std::filesystem::canonical(path, error);  // a link stays a link
  if (error) target = path;
  std::filesystem::path draft = target;
  draft += ".draft-" + std::to_string(std::random_device()());
  AppendFile file(draft);
  try {
    write_all(ledger, file, stop);
    file.replace(target);
  } catch (...) {
    std::filesystem::remove(draft, error);
    throw;
  }
}

}  // namespace

Merged merge(std::span<const std::filesystem::path> paths, const NoticeSink& notice,
             const std::stop_token& stop) {
  if (paths.empty()) throw std::invalid_argument("give at least one checkpoint file");
  std::optional<Merged> merged;
  std::deque<Reader> waiting;  // for a file with an intact header
  for (const std::filesystem::path& path : paths) {
    waiting.emplace_back(path, stop);
    if (!merged && waiting.back().header()) merged.emplace(empty_merge(waiting.back()));
    if (!merged) continue;
    for (Reader& reader : waiting) {
      if (notice && reader.is_unstarted()) {
        notice({Notice::Kind::checkpoint, reader.name() + " holds no records"});
      }
      reader.read_into(merged->ledger, notice);
      merged->histories.push_back(reader.history());
    }
    waiting.clear();
  }
  if (!merged) return empty_merge(waiting.front());  // which says why it has no header
  return std::move(*merged);
}

void save(const Ledger& ledger, const std::filesystem::path& path, const NoticeSink& notice,
          const std::stop_token& stop) {
  AppendFile file(path);  // its lock keeps a count away until the end
  if (!file.exists()) return write_all(ledger, file, stop);
  Ledger all = ledger;
  Reader(file.bytes(stop), path, stop).read_into(all, notice);
  replace_with(all, path, stop);
}

}  // namespace nqueens::checkpoint
