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

namespace nqueens::checkpoint {
namespace {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

constexpr std::string_view format_name = "nqueens-checkpoint";
constexpr std::string_view checksum_opening = R"(,"crc":")";
constexpr std::string_view announcement_opening = R"({"label":)";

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

// The object's text without its closing brace, which is what a checksum covers. A host's or CPU's
// name may hold bytes that are not UTF-8.
std::string left_open(const OrderedJson& object) {
  std::string text = object.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
  text.pop_back();
  return text;
}

std::string closed(std::string body, std::uint32_t checksum) {
  body.append(checksum_opening).append(hexadecimal(checksum)).append("\"}\n");
  return body;
}

std::string body(const Header& header) {
  const Problem& problem = header.problem;
  OrderedJson object{{"format", format_name}, {"version", header.format}, {"n", problem.n}};
  if (problem.is_large()) {
    object["rows"] = problem.rows;
    object["columns"] = problem.columns;
  }
  object["allowed"] =
      std::vector(problem.allowed.begin(), problem.allowed.begin() + problem.size());
  object["engine"] = header.method();
  object["plan"] = header.plan_version;
  object["tasks"] = header.tasks;
  return left_open(object);
}

std::string body(const Provenance& provenance) {
  OrderedJson object;
  for (const auto& [key, member] : provenance_keys) object[key] = provenance.*member;
  return left_open(object);
}

// The reader builds this for every line, and a JSON library would be several times slower.
std::string body(const Record& record, const Piece& piece, const Provenance* provenance) {
  std::string text = R"({"task":)" + std::to_string(record.task) + R"(,"piece":[)";
  for (std::size_t i = 0; i < piece.size(); ++i) {
    text.append(i == 0 ? "" : ",").append(std::to_string(piece[i]));
  }
  text.append(R"(],"value":")").append(to_string(record.value));
  text.append(R"(","busy_us":)").append(std::to_string(record.busy_us));
  text.append(R"(,"wall_us":)").append(std::to_string(record.wall_us));
  if (record.run != no_run) text.append(R"(,"run":")").append(run_name(record.run)).append("\"");
  if (provenance != nullptr) text.append(",").append(body(*provenance).substr(1));
  return text;
}

// A file may hold two million records, and nearly all are as we wrote them, with no provenance.
// This reads those without a JSON parser. It gives nothing for any other line.
std::optional<StoredRecord> parse_usual_record(std::string_view text) {
  const auto skip = [&](std::string_view expected) {
    const bool found = text.starts_with(expected);
    if (found) text.remove_prefix(expected.size());
    return found;
  };
  const auto read = [&](std::string_view before, auto& number, int base = 10) {
    if (!skip(before)) return false;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    text.remove_prefix(end - text.data());
    return error == std::errc();
  };
  StoredRecord stored;
  Record& record = stored.record;
  if (!read(R"({"task":)", record.task) || !skip(R"(,"piece":[)")) return std::nullopt;
  for (std::uint32_t number = 0; read("", number); skip(",")) stored.piece.push_back(number);
  std::uint64_t value = 0;
  const bool is_usual = read(R"(],"value":")", value) && read(R"(","busy_us":)", record.busy_us) &&
                        read(R"(,"wall_us":)", record.wall_us) &&
                        (!read(R"(,"run":")", record.run, 16) || skip("\"")) &&
                        read(checksum_opening, stored.checksum, 16) && text == "\"}";
  if (!is_usual) return std::nullopt;
  record.value = value;
  return stored;
}

// The functions below throw Json::exception if a key is missing or its value has the wrong type.
// They need not check a number's range, since a number that has been cut fails the checksum.

// Whether each value is a text, an unsigned number or a list of such numbers, as all of ours are.
bool is_flat(const Json& object) {
  const auto is_number = [](const Json& value) { return value.is_number_unsigned(); };
  return std::all_of(object.begin(), object.end(), [&](const Json& value) {
    return value.is_string() || std::all_of(value.begin(), value.end(), is_number);
  });
}

// 0 if the text is not a hexadecimal number.
template <typename Number>
Number from_hexadecimal(const std::string& text) {
  Number number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, 16);
  return number;
}

std::uint32_t checksum_in(const Json& object) {
  return from_hexadecimal<std::uint32_t>(object.at("crc").get<std::string>());
}

// Whether these can be the rows, or the columns, that have no fixed queen on a large board.
bool are_empty_lines(const std::vector<int>& lines, int n) {
  return lines.size() <= max_count_size &&
         std::ranges::all_of(lines, [&](int line) { return line >= 0 && line < n; }) &&
         std::ranges::adjacent_find(lines, std::greater_equal()) == lines.end();
}

std::optional<Problem> parse_problem(const Json& object) {
  Problem problem{.n = object.at("n").get<std::uint16_t>()};
  if (problem.is_large()) {
    object.at("rows").get_to(problem.rows);
    object.at("columns").get_to(problem.columns);
  }
  const auto masks = object.at("allowed").get<std::vector<std::uint32_t>>();
  const auto fits = [&](std::uint32_t mask) { return mask <= low_bits(problem.size()); };
  if (problem.n > max_count_puzzle_size || problem.rows.size() != problem.columns.size() ||
      !are_empty_lines(problem.rows, problem.n) || !are_empty_lines(problem.columns, problem.n) ||
      std::ssize(masks) != problem.size() || !std::ranges::all_of(masks, fits)) {
    return std::nullopt;
  }
  std::ranges::copy(masks, problem.allowed.begin());
  return problem;
}

Line parse_header(const Json& object, std::string_view text) {
  if (!object.at("version").is_number_unsigned()) return Unreadable{};
  Header header{.problem = {}, .format = object.at("version").get<std::uint64_t>()};
  if (!header.has_known_format()) {
    // Whatever keys a later version has, its header ends with the checksum of the text before it.
    const bool is_intact =
        checksum_in(object) == crc_of(text.substr(0, text.rfind(checksum_opening)));
    return is_intact ? Line(header) : Line(Unreadable{});
  }
  const std::optional<Problem> problem = is_flat(object) ? parse_problem(object) : std::nullopt;
  if (!problem || object.size() != (problem->is_large() ? 10U : 8U)) return Unreadable{};
  header.problem = *problem;
  object.at("plan").get_to(header.plan_version);
  object.at("tasks").get_to(header.tasks);
  const auto method = object.at("engine").get<std::string>();
  if (method == to_string(Engine::join)) header.engine = Engine::join;
  for (const Turn turn : {Turn::half, Turn::quarter}) {
    if (method == to_string(turn)) header.symmetry = turn;
  }
  const bool is_intact = method == header.method() && checksum_in(object) == crc_of(body(header));
  return is_intact ? Line(header) : Line(Unreadable{});
}

Provenance parse_provenance(const Json& object) {
  Provenance provenance;
  for (const auto& [key, member] : provenance_keys) object.at(key).get_to(provenance.*member);
  return provenance;
}

Line parse_record(const Json& object) {
  const std::optional<Count> value = parse_count(object.at("value").get<std::string>());
  if (!value || !is_flat(object)) return Unreadable{};
  StoredRecord stored{.record = {.task = object.at("task").get<TaskId>(),
                                 .value = *value,
                                 .busy_us = object.at("busy_us").get<std::uint64_t>(),
                                 .wall_us = object.at("wall_us").get<std::uint64_t>(),
                                 .run = from_hexadecimal<RunId>(object.value("run", ""))},
                      .piece = object.at("piece").get<Piece>(),
                      .provenance = nullptr,
                      .checksum = checksum_in(object)};
  std::size_t keys = stored.record.run == no_run ? 6 : 7;
  if (stored.record.run != no_run && object.contains("label")) {
    stored.provenance = std::make_unique<const Provenance>(parse_provenance(object));
    keys += provenance_keys.size();
  }
  return object.size() == keys ? Line(std::move(stored)) : Line(Unreadable{});
}

}  // namespace

std::string Header::method() const { return symmetry ? to_string(*symmetry) : to_string(engine); }

Header Header::of(const Plan& plan) {
  return {plan.problem(),    plan.engine(),  static_cast<std::uint32_t>(plan.version()),
          plan.task_count(), format_version, plan.symmetry()};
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

bool Seal::fits(const StoredRecord& stored) const {
  return checksum(stored.record, body(stored.record, stored.piece, stored.provenance.get())) ==
         stored.checksum;
}

std::string Seal::format_line(const Record& record, const Piece& piece,
                              const Provenance& provenance) const {
  const std::string text = body(record, piece, provenance == Provenance() ? nullptr : &provenance);
  return closed(text, checksum(record, text));
}

std::string format_line(const Header& header) {
  const std::string text = body(header);
  return closed(text, crc_of(text));
}

std::string format_line(const Announcement& announcement) { return body(announcement.run); }

std::string RecordWriter::line(const Record& record, const Provenance& provenance) {
  const bool is_early = ++written_[record.run] <= 2;
  return seal_.format_line(record, plan_.piece(record.task), is_early ? provenance : Provenance());
}

Line parse_line(std::string_view text) {
  if (std::optional<StoredRecord> stored = parse_usual_record(text)) return std::move(*stored);
  try {
    if (text.starts_with(announcement_opening) && text.ends_with('"')) {
      return Announcement{parse_provenance(Json::parse(std::string(text) + '}'))};
    }
    // The parser is slow to fail, and a damaged file may hold millions of scraps.
    if (text.size() < header_opening.size() || !text.ends_with('}')) return Unreadable{};
    const Json object = Json::parse(text, nullptr, false);
    if (!object.is_object()) return Unreadable{};
    return object.value("format", "") == format_name ? parse_header(object, text)
                                                     : parse_record(object);
  } catch (const Json::exception&) {
    return Unreadable{};
  }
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
