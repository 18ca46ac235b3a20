// A checksum covers the line as we would write it, not the bytes that were read. A file therefore
// survives any tool that changes only its spacing or the order of its keys.
#include "parallel/checkpoint/lines.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>

#include "core/bits.hpp"
#include "core/count_math.hpp"
#include "core/engines.hpp"

namespace nqueens::checkpoint {
namespace {

using Json = nlohmann::json;

constexpr std::size_t header_keys = 8;
constexpr std::size_t record_keys = 6;
constexpr std::size_t checksum_digits = 8;

constexpr auto crc_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t crc = byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (has_bit(crc, 0) ? 0xEDB88320 : 0);
    table[byte] = crc;
  }
  return table;
}();

std::string json_array(std::span<const std::uint32_t> numbers) {
  std::string text = "[";
  for (const std::uint32_t number : numbers) {
    if (text.size() > 1) text += ',';
    text += std::to_string(number);
  }
  return text + ']';
}

std::string body(const Header& header) {
  const Problem& problem = header.problem;
  return std::string(header_opening) + R"(,"version":)" + std::to_string(format_version) +
         R"(,"n":)" + std::to_string(problem.n) + R"(,"allowed":)" +
         json_array(std::span(problem.allowed).first(problem.n)) + R"(,"engine":")" +
         std::string(engine_name(header.engine)) + R"(","plan":)" +
         std::to_string(header.plan_version) + R"(,"tasks":)" + std::to_string(header.tasks);
}

std::string body(const Record& record, const Piece& piece) {
  return R"({"task":)" + std::to_string(record.task) + R"(,"piece":)" + json_array(piece) +
         R"(,"value":")" + to_string(record.value) + R"(","busy_us":)" +
         std::to_string(record.busy_us) + R"(,"wall_us":)" + std::to_string(record.wall_us);
}

std::string sealed(std::string text, std::uint32_t previous) {
  const std::uint32_t crc = crc32(text, previous);
  text += R"(,"crc":")";
  for (int shift = 28; shift >= 0; shift -= 4) text += "0123456789abcdef"[crc >> shift & 15];
  return text + "\"}\n";
}

// Each reader below gives nothing for a missing key, another type or a number out of range.
const Json& field(const Json& object, const char* key) {
  static const Json missing;
  const auto found = object.find(key);
  return found == object.end() ? missing : *found;
}

template <typename Number>
std::optional<Number> as_number(const Json& json) {
  if (!json.is_number_unsigned()) return std::nullopt;
  const auto number = json.get<std::uint64_t>();
  if (number > std::numeric_limits<Number>::max()) return std::nullopt;
  return static_cast<Number>(number);
}

std::string_view as_text(const Json& json) {
  return json.is_string() ? json.get_ref<const std::string&>() : std::string_view();
}

std::optional<std::vector<std::uint32_t>> as_numbers(const Json& json) {
  if (!json.is_array()) return std::nullopt;
  std::vector<std::uint32_t> numbers;
  numbers.reserve(json.size());
  for (const Json& element : json) {
    const auto number = as_number<std::uint32_t>(element);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

std::optional<std::uint32_t> as_checksum(const Json& json) {
  const std::string_view text = as_text(json);
  if (text.size() != checksum_digits) return std::nullopt;
  const char* const end = text.data() + text.size();
  std::uint32_t crc = 0;
  if (std::from_chars(text.data(), end, crc, 16).ptr != end) return std::nullopt;
  return crc;
}

std::optional<Engine> as_engine(const Json& json) {
  for (const Engine engine : {Engine::dfs, Engine::join}) {
    if (as_text(json) == engine_name(engine)) return engine;
  }
  return std::nullopt;
}

std::optional<Problem> parse_problem(const Json& object) {
  const auto n = as_number<std::uint8_t>(field(object, "n"));
  const auto rows = as_numbers(field(object, "allowed"));
  if (!n || *n > max_count_size || !rows || rows->size() != *n) return std::nullopt;
  if (std::ranges::any_of(*rows, [&](std::uint32_t row) { return row > low_bits(*n); })) {
    return std::nullopt;
  }
  Problem problem{.n = *n};
  std::ranges::copy(*rows, problem.allowed.begin());
  return problem;
}

Line parse_header(const Json& object) {
  const auto version = as_number<std::uint64_t>(field(object, "version"));
  if (version && *version != format_version) return OtherVersion{*version};
  const auto problem = parse_problem(object);
  const auto engine = as_engine(field(object, "engine"));
  const auto plan = as_number<std::uint32_t>(field(object, "plan"));
  const auto tasks = as_number<TaskId>(field(object, "tasks"));
  if (object.size() != header_keys || !version || !problem || !engine || !plan || !tasks) {
    return Unreadable{};
  }
  const Header header{*problem, *engine, *plan, *tasks};
  if (as_checksum(field(object, "crc")) != checksum(header)) return Unreadable{};
  return header;
}

Line parse_record(const Json& object) {
  const auto task = as_number<TaskId>(field(object, "task"));
  auto piece = as_numbers(field(object, "piece"));
  const auto value = parse_count(as_text(field(object, "value")));
  const auto busy = as_number<std::uint64_t>(field(object, "busy_us"));
  const auto wall = as_number<std::uint64_t>(field(object, "wall_us"));
  const auto crc = as_checksum(field(object, "crc"));
  if (object.size() != record_keys || !task || !piece || !value || !busy || !wall || !crc) {
    return Unreadable{};
  }
  return StoredRecord{{*task, *value, *busy, *wall}, std::move(*piece), *crc};
}

}  // namespace

Header Header::of(const Plan& plan) {
  return {plan.problem(), plan.engine(), static_cast<std::uint32_t>(plan.version()),
          plan.task_count()};
}

std::uint32_t crc32(std::string_view text, std::uint32_t previous) {
  std::uint32_t crc = ~previous;
  for (const char byte : text)
    crc = crc >> 8 ^ crc_table[(crc ^ static_cast<std::uint8_t>(byte)) & 255];
  return ~crc;
}

std::uint32_t checksum(const Header& header) { return crc32(body(header)); }

std::uint32_t checksum(const Record& record, const Piece& piece, std::uint32_t header_checksum) {
  return crc32(body(record, piece), header_checksum);
}

std::string format_line(const Header& header) { return sealed(body(header), 0); }

std::string format_line(const Record& record, const Piece& piece, std::uint32_t header_checksum) {
  return sealed(body(record, piece), header_checksum);
}

Line parse_line(std::string_view text) {
  const Json object = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) return Unreadable{};
  if (as_text(field(object, "format")) == "nqueens-checkpoint") return parse_header(object);
  return parse_record(object);
}

std::string describe(const Problem& problem) {
  return (problem.is_plain() ? "n = " : "a puzzle of n = ") + std::to_string(problem.n);
}

}  // namespace nqueens::checkpoint
