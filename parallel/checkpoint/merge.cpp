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

Merged empty_merge(const Reader& reader, const Header& header) {
  auto plan = reader.make_plan(header.problem, header.engine);
  const Plan& planned = *plan;
  return {std::move(plan), Ledger(planned)};
}

[[noreturn]] void refuse_without_header(const std::deque<Reader>& readers) {
  if (readers.empty()) throw std::invalid_argument("give at least one checkpoint file");
  const Reader& first = readers.front();
  if (first.is_unstarted()) {
    throw std::invalid_argument(first.name() + " is empty or ends inside its header on line 1");
  }
  throw std::invalid_argument(first.name() +
                              " line 1 is not an intact header: resume the count with this file, "
                              "which restores the header and keeps the records");
}

// A file with only version 1 records stays version 1, which every release reads.
void write_all(const Ledger& ledger, AppendFile& file, const std::stop_token& stop) {
  RecordWriter writer(ledger.plan());
  std::string text = format_line(Header::of(ledger.plan(), ledger.has_runs() ? format_version : 1));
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
  std::optional<Merged> merged;
  std::deque<Reader> waiting;  // for a file with an intact header
  for (const std::filesystem::path& path : paths) {
    waiting.emplace_back(path, stop);
    const std::optional<Header>& header = waiting.back().header();
    if (!merged && header) merged.emplace(empty_merge(waiting.back(), *header));
    if (!merged) continue;
    for (Reader& reader : waiting) {
      if (notice && reader.is_unstarted()) {
        notice({Notice::Kind::checkpoint, reader.name() + " holds no records"});
      }
      reader.read_into(merged->ledger, notice);
    }
    waiting.clear();
  }
  if (!merged) refuse_without_header(waiting);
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
