// A checksum covers the line as we would write it, not the bytes that were read. A file therefore
// survives any tool that changes only its spacing, its escapes or the order of its keys.
#include "parallel/checkpoint/lines.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "core/bits.hpp"
#include "core/engines.hpp"
#include "parallel/checkpoint/fields.hpp"

namespace nqueens::checkpoint {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view format_name = "nqueens-checkpoint";
constexpr std::string_view checksum_opening = R"(,"crc":")";
constexpr std::string_view announcement_opening = R"({"label":)";
constexpr std::size_t header_keys = 8;
constexpr std::size_t plain_record_keys = 6;

constexpr std::array<std::pair<const char*, std::string Provenance::*>, 6> provenance_keys{{
    {"label", &Provenance::label},
    {"release", &Provenance::release},
    {"cpu", &Provenance::cpu},
    {"simd", &Provenance::simd},
    {"date", &Provenance::date},
    {"shard", &Provenance::shard},
}};

std::uint32_t crc_of(std::string_view text, std::uint32_t previous = 0) {
  return static_cast<std::uint32_t>(::crc32(previous, reinterpret_cast<const Bytef*>(text.data()),
                                            static_cast<uInt>(text.size())));
}

// Two digits for each byte of the type.
template <typename Number>
std::string hexadecimal(Number number) {
  std::array<char, 2 * sizeof number> digits{};
  char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr;
  return std::string(digits.data() + digits.size() - end, '0').append(digits.data(), end);
}

template <typename Number>
std::optional<Number> from_hexadecimal(const std::string* text) {
  if (text == nullptr || text->size() != 2 * sizeof(Number)) return std::nullopt;
  const char* const end = text->data() + text->size();
  Number number = 0;
  if (std::from_chars(text->data(), end, number, 16).ptr != end) return std::nullopt;
  return number;
}

// The object's text without its closing brace, which is what a checksum covers. A host's or CPU's
// name may hold bytes that are not UTF-8.
std::string left_open(const Json& object) {
  std::string text = object.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.pop_back();
  return text;
}

std::string closed(std::string body, std::uint32_t checksum) {
  body.append(checksum_opening).append(hexadecimal(checksum)).append("\"}\n");
  return body;
}

std::string body(const Header& header) {
  const Problem& problem = header.problem;
  Json object{{"format", format_name}, {"version", header.format}, {"n", problem.n}};
  if (problem.is_large()) {
    object["rows"] = problem.rows;
    object["columns"] = problem.columns;
  }
  object["allowed"] =
      Fields::Numbers(problem.allowed.begin(), problem.allowed.begin() + problem.size());
  object["engine"] = header.method();
  object["plan"] = header.plan_version;
  object["tasks"] = header.tasks;
  return left_open(object);
}

std::string body(const Record& record, const Piece& piece, const Provenance* provenance) {
  Json object;
  object["task"] = record.task;
  object["piece"] = piece;
  object["value"] = to_string(record.value);
  object["busy_us"] = record.busy_us;
  object["wall_us"] = record.wall_us;
  if (record.run != no_run) object["run"] = run_name(record.run);
  if (provenance != nullptr) {
    for (const auto& [key, member] : provenance_keys) object[key] = provenance->*member;
  }
  return left_open(object);
}

std::optional<Engine> parse_engine_of(const Fields& fields) {
  const std::string* name = fields.text("engine");
  for (const Engine engine : {Engine::dfs, Engine::join}) {
    if (name != nullptr && *name == to_string(engine)) return engine;
  }
  return std::nullopt;
}

std::optional<Turn> parse_symmetry_of(const Fields& fields) {
  const std::string* name = fields.text("engine");
  for (const Turn turn : {Turn::half, Turn::quarter}) {
    if (name != nullptr && *name == to_string(turn)) return turn;
  }
  return std::nullopt;
}

// The empty rows or columns of a large board, which must rise.
std::optional<std::vector<int>> parse_empty_lines(const Fields::Numbers* lines, std::uint32_t n) {
  if (lines == nullptr || lines->size() > max_count_size ||
      (!lines->empty() && lines->back() >= n) ||
      std::ranges::adjacent_find(*lines, std::greater_equal()) != lines->end()) {
    return std::nullopt;
  }
  return std::vector<int>(lines->begin(), lines->end());
}

std::optional<Problem> parse_problem(const Fields& fields) {
  const auto n = fields.number<std::uint16_t>("n");
  if (!n || *n > max_count_puzzle_size) return std::nullopt;
  Problem problem{.n = *n};
  if (problem.is_large()) {
    const auto rows = parse_empty_lines(fields.numbers("rows"), *n);
    const auto columns = parse_empty_lines(fields.numbers("columns"), *n);
    if (!rows || !columns || rows->size() != columns->size()) return std::nullopt;
    problem.rows = *rows;
    problem.columns = *columns;
  }
  const Fields::Numbers* masks = fields.numbers("allowed");
  const auto is_too_wide = [&](std::uint32_t mask) { return mask > low_bits(problem.size()); };
  if (masks == nullptr || std::ssize(*masks) != problem.size() ||
      std::ranges::any_of(*masks, is_too_wide)) {
    return std::nullopt;
  }
  std::ranges::copy(*masks, problem.allowed.begin());
  return problem;
}

// A header of any version ends with the checksum of its other keys, whatever they are.
bool has_own_checksum(const Fields& fields, std::string_view text) {
  Json object = Json::parse(text, nullptr, false);
  return object.is_object() && object.erase("crc") == 1 &&
         from_hexadecimal<std::uint32_t>(fields.text("crc")) == crc_of(left_open(object));
}

Line parse_header(const Fields& fields, std::string_view text) {
  const auto version = fields.number<std::uint64_t>("version");
  if (version && (*version == 0 || *version > format_version)) {
    return has_own_checksum(fields, text) ? Line(OtherVersion{*version}) : Line(Unreadable{});
  }
  const auto problem = parse_problem(fields);
  const auto symmetry = parse_symmetry_of(fields);
  const auto engine = symmetry ? Engine::dfs : parse_engine_of(fields);
  const auto plan = fields.number<std::uint32_t>("plan");
  const auto tasks = fields.number<TaskId>("tasks");
  const std::size_t keys = header_keys + (problem && problem->is_large() ? 2 : 0);
  if (fields.size() != keys || !version || !problem || !engine || !plan || !tasks) {
    return Unreadable{};
  }
  const Header header{*problem, *engine, *plan, *tasks, *version, symmetry};
  if (from_hexadecimal<std::uint32_t>(fields.text("crc")) != crc_of(body(header))) {
    return Unreadable{};
  }
  return header;
}

std::unique_ptr<const Provenance> parse_provenance(const Fields& fields) {
  Provenance provenance;
  for (const auto& [key, member] : provenance_keys) {
    const std::string* text = fields.text(key);
    if (text == nullptr) return nullptr;
    provenance.*member = *text;
  }
  return std::make_unique<const Provenance>(std::move(provenance));
}

Line parse_record(const Fields& fields) {
  const auto task = fields.number<TaskId>("task");
  const Fields::Numbers* piece = fields.numbers("piece");
  const std::string* digits = fields.text("value");
  const auto value = digits != nullptr ? parse_count(*digits) : std::nullopt;
  const auto busy = fields.number<std::uint64_t>("busy_us");
  const auto wall = fields.number<std::uint64_t>("wall_us");
  const auto crc = from_hexadecimal<std::uint32_t>(fields.text("crc"));
  const RunId run = from_hexadecimal<RunId>(fields.text("run")).value_or(no_run);
  auto provenance = run != no_run ? parse_provenance(fields) : nullptr;
  const std::size_t keys =
      plain_record_keys + (run != no_run ? 1 : 0) + (provenance ? provenance_keys.size() : 0);
  if (fields.size() != keys || !task || piece == nullptr || !value || !busy || !wall || !crc) {
    return Unreadable{};
  }
  return StoredRecord{{*task, *value, *busy, *wall, run}, *piece, std::move(provenance), *crc};
}

Line parse_announcement(std::string_view text) {
  const std::optional<Fields> fields = Fields::parse(std::string(text) + '}');
  const auto run = fields ? parse_provenance(*fields) : nullptr;
  if (!run) return Unreadable{};
  return Announcement{*run};
}

}  // namespace

std::string Header::method() const { return symmetry ? to_string(*symmetry) : to_string(engine); }

Header Header::of(const Plan& plan, std::uint64_t format) {
  return {plan.problem(),    plan.engine(), static_cast<std::uint32_t>(plan.version()),
          plan.task_count(), format,        plan.symmetry()};
}

std::string run_name(RunId run) { return run == no_run ? "" : hexadecimal(run); }

Seal::Seal(Header header) {
  header.format = 1;
  without_run_ = crc_of(body(header));
  header.format = 2;
  with_run_ = crc_of(body(header));
}

std::uint32_t Seal::checksum(const Record& record, std::string_view body) const {
  return crc_of(body, record.run == no_run ? without_run_ : with_run_);
}

bool Seal::fits(const StoredRecord& stored, std::string_view text) const {
  // The text as read will do only if the checksum comes last, and so covers every other key.
  constexpr std::size_t ending_size = checksum_opening.size() + sizeof(R"(01234567"})") - 1;
  const std::size_t end = text.size() - std::min(text.size(), ending_size);
  if (text.substr(end).starts_with(checksum_opening) &&
      checksum(stored.record, text.substr(0, end)) == stored.checksum) {
    return true;
  }
  return checksum(stored.record, body(stored.record, stored.piece, stored.provenance.get())) ==
         stored.checksum;
}

std::string Seal::format_line(const Record& record, const Piece& piece,
                              const Provenance* provenance) const {
  const std::string text = body(record, piece, provenance);
  return closed(text, checksum(record, text));
}

std::string format_line(const Header& header) {
  const std::string text = body(header);
  return closed(text, crc_of(text));
}

std::string format_line(const Announcement& announcement) {
  Json object;
  for (const auto& [key, member] : provenance_keys) object[key] = announcement.run.*member;
  return left_open(object);
}

std::string RecordWriter::line(const Record& record, const Provenance* provenance) {
  const bool is_early = ++written_[record.run] <= 2;
  return seal_.format_line(record, plan_.piece(record.task), is_early ? provenance : nullptr);
}

Line parse_line(std::string_view text) {
  if (text.starts_with(announcement_opening) && text.ends_with('"'))
    return parse_announcement(text);
  // The parser is slow to fail, and a damaged file may hold millions of scraps.
  if (text.size() < header_opening.size() || text.find('}') == std::string_view::npos) {
    return Unreadable{};
  }
  const std::optional<Fields> fields = Fields::parse(text);
  if (!fields) return Unreadable{};
  const std::string* format = fields->text("format");
  return format != nullptr && *format == format_name ? parse_header(*fields, text)
                                                     : parse_record(*fields);
}

std::string fingerprint(const Problem& problem) {
  return hexadecimal(crc_of(body(Header{problem})));
}

bool is_utf8(const std::string& text) {
  const auto dump = [&](Json::error_handler_t on_error) {
    return Json(text).dump(-1, ' ', false, on_error);
  };
  return dump(Json::error_handler_t::ignore) == dump(Json::error_handler_t::replace);
}

std::string describe(const Problem& problem) {
  return (problem.is_plain() ? "n = " : "a puzzle of n = ") + std::to_string(problem.n);
}

}  // namespace nqueens::checkpoint
