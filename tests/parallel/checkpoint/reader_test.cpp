#include "parallel/checkpoint/reader.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <utility>

#include "core/engines.hpp"
#include "parallel/checkpoint/merge.hpp"
#include "tests/support/unnamed_file.hpp"

using namespace nqueens;
using namespace nqueens::checkpoint;

namespace {

// A complete file for a small plan, in which each task's value is its number plus one.
struct SmallFile {
  std::unique_ptr<Plan> plan = make_plan(Problem::plain(7), Engine::dfs);
  std::vector<std::string> lines{format_line(Header::of(*plan))};
  std::vector<std::string> notices;

  // The label holds all that could be taken for the end of a record, or the start of one.
  Provenance provenance{.label = "}\n{\"task\":0} \\\" Z\xC3\xBCrich {", .date = "2026"};

  SmallFile() {
    RecordWriter writer(*plan);
    for (TaskId task = 0; task < plan->task_count(); ++task) {
      lines.push_back(writer.line({task, task + 1, 12, 250000, 7}, provenance));
    }
  }

  [[nodiscard]] std::string line(TaskId task, Count value, RunId run = no_run,
                                 std::uint64_t busy_us = 12) const {
    return Seal(Header::of(*plan))
        .format_line({task, value, busy_us, 250000, run}, plan->piece(task));
  }

  [[nodiscard]] std::string text() const {
    std::string all;
    for (const std::string& each : lines) all += each;
    return all;
  }

  Ledger read(const std::string& content) {
    notices.clear();
    Ledger ledger(*plan);
    const test::UnnamedFile file(content);
    Reader("file", {}, file.descriptor()).read_into(ledger, [&](const Notice& notice) {
      CHECK(notice.kind == Notice::Kind::damage);
      notices.push_back(notice.text);
    });
    return ledger;
  }

  std::string refusal(const std::string& content) {
    try {
      read(content);
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
    return "accepted";
  }
};

bool has_true_values(const Ledger& ledger) {
  for (TaskId task = 0; task < ledger.plan().task_count(); ++task) {
    if (ledger.has(task) && ledger.record(task).value != task + 1) return false;
  }
  return true;
}

bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace

TEST_CASE("lines of format version 1 are written to the byte as they were released") {
  const auto plan = make_plan(Problem::plain(4), Engine::dfs, {.version = 1});
  Header header = Header::of(*plan);
  header.format = 1;
  CHECK(format_line(header) ==
        R"({"format":"nqueens-checkpoint","version":1,"n":4,"allowed":[15,15,15,15],)"
        R"("engine":"dfs","plan":1,"tasks":4,"crc":"5a2a8f11"})"
        "\n");
  CHECK(Seal(Header::of(*plan)).format_line({3, 2, 0, 3}, plan->piece(3)) ==
        R"({"task":3,"piece":[4,1,3],"value":"2","busy_us":0,"wall_us":3,"crc":"6cc185f9"})"
        "\n");
}

TEST_CASE_FIXTURE(SmallFile, "a file reads the same however it was saved") {
  const std::string clean = text();
  const std::string joined = clean + "\xEF\xBB\xBF" + clean;
  std::string rewritten;  // with sorted keys, and escapes for all but ASCII
  for (const std::string& each : lines) {
    rewritten += nlohmann::json::parse(each).dump(-1, ' ', true) + "\n";
  }
  for (const std::string& content :
       {clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), "\xEF\xBB\xBF" + clean,
        "\n" + replaced(clean, "\n", "\n \t\n"), clean.substr(0, clean.size() - 1),
        replaced(clean, ",", ", "), joined, rewritten}) {
    const Ledger ledger = read(content);
    CHECK(ledger.is_complete());
    CHECK(has_true_values(ledger));
    CHECK(ledger.seconds() == doctest::Approx(0.25 * plan->task_count()));
    CHECK(notices.empty());
    CHECK(ledger.provenance(7) == provenance);
    CHECK(ledger.confirmed() == 0);
  }
}

// A record as we write it is read by hand-written code, and one with a space in it by a JSON
// parser.
TEST_CASE("both ways of reading a record give what was written") {
  std::mt19937_64 random(5);
  const auto any_number = [&] {
    const std::uint64_t bits = random();
    return bits >> random() % 64;
  };
  const Seal seal{Header()};
  for (int i = 0; i < 300; ++i) {
    const Record record{static_cast<TaskId>(any_number()), Count(i % 7 == 0 ? 1 : 0, any_number()),
                        any_number(), any_number(), i % 3 == 0 ? no_run : any_number()};
    Piece piece(i % 5);
    for (std::uint32_t& number : piece) number = static_cast<std::uint32_t>(any_number());
    const std::string line = replaced(seal.format_line(record, piece), "\n", "");
    CAPTURE(line);
    REQUIRE(nlohmann::ordered_json::parse(line).dump() == line);
    for (const std::string& text : {line, replaced(line, ":", ": ")}) {
      const StoredRecord stored = std::get<StoredRecord>(parse_line(text));
      REQUIRE((stored.record == record && stored.piece == piece && seal.fits(stored)));
    }
  }
}

TEST_CASE_FIXTURE(SmallFile, "a value of the wrong kind, or a key too many, is damage") {
  for (const std::string wrong :
       {"-12", "12.5", "1e99", "null", "[12]", "\"12\"", "12,\"more\":1"}) {
    CAPTURE(wrong);
    CHECK(read(lines[0] + replaced(line(0, 1), ":12,", ":" + wrong + ",")).size() == 0);
    CHECK(notices.size() == 1);
    CHECK(read(replaced(lines[0], "\"n\":7", "\"n\":" + wrong) + line(0, 1)).size() == 1);
    CHECK(notices.size() == 1);
  }
}

TEST_CASE_FIXTURE(SmallFile, "a file cut at any byte keeps exactly its whole records") {
  const std::string whole = text();
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    CAPTURE(size);
    const std::string cut = whole.substr(0, size);
    const Ledger ledger = read(cut);
    const auto closed = std::ranges::count(whole.substr(0, size + 1), '\n');
    REQUIRE(std::cmp_equal(ledger.size(), std::max<std::ptrdiff_t>(closed - 1, 0)));
    REQUIRE(read(cut + line(0, 1)).has(0));  // as when files are joined
    REQUIRE(has_true_values(ledger));
  }
}

TEST_CASE_FIXTURE(SmallFile, "any changed digit of a record is reported, and costs that record") {
  const std::string original = lines[3];
  for (std::size_t at = 0; at < original.size(); ++at) {
    for (char digit = '0'; digit <= '9'; ++digit) {
      if (original[at] < '0' || original[at] > '9' || original[at] == digit) continue;
      lines[3] = original;
      lines[3][at] = digit;
      CAPTURE(lines[3]);
      const Ledger ledger = read(text());
      REQUIRE(ledger.size() == plan->task_count() - 1);
      REQUIRE(!ledger.has(2));
      REQUIRE(notices.size() == 1);
      REQUIRE(contains(notices[0], "line 4 "));
    }
  }
}

TEST_CASE_FIXTURE(SmallFile, "a damaged byte anywhere costs at most one record") {
  const std::string whole = text();
  for (std::size_t at = 0; at < lines[0].size() + lines[1].size() + lines[2].size(); ++at) {
    for (const char byte : {'\0', '\n', '{', '}', '"', '\\'}) {
      std::string damaged = whole;
      damaged[at] = byte;
      CAPTURE(damaged);
      const Ledger ledger = read(damaged);
      REQUIRE(ledger.size() >= plan->task_count() - (at < lines[0].size() ? 0 : 1));
      REQUIRE(ledger.provenance(7) == provenance);
      REQUIRE(has_true_values(ledger));
    }
  }
}

TEST_CASE_FIXTURE(SmallFile, "long and deeply nested damage is passed over") {
  lines[2] = std::string(100000, '[') + std::string(100000, '\0') + "\n";
  CHECK(read(text()).size() == plan->task_count() - 1);
  CHECK(notices.size() == 1);
}

TEST_CASE_FIXTURE(SmallFile, "a record must name a task of this very plan") {
  const Seal seal(Header::of(*plan));
  const Seal other(Header::of(*make_plan(Problem::plain(8), Engine::dfs)));
  for (const std::string& stray : {seal.format_line({0, 1}, plan->piece(1)),
                                   seal.format_line({plan->task_count(), 1}, plan->piece(0)),
                                   other.format_line({0, 1}, plan->piece(0))}) {
    CHECK(read(lines[0] + stray).size() == 0);
    CHECK(notices.size() == 1);
  }
}

TEST_CASE_FIXTURE(SmallFile, "values and sums pass 2^32 and 2^64 exactly, and never wrap") {
  const Ledger ledger =
      read(lines[0] + line(0, ~std::uint64_t{0}) + line(1, 0x100000001) + line(2, Count(5, 7)));
  CHECK(to_string(ledger.sum()) == "110680464446552276999");
  const Count half(std::uint64_t{1} << 63, 0);
  CHECK_THROWS_AS(read(lines[0] + line(0, half) + line(1, half)), VerificationError);
}

TEST_CASE_FIXTURE(SmallFile, "duplicates count once, and must agree") {
  CHECK(read(lines[0] + line(4, 9) + line(4, 9)).sum() == 9);
  CHECK_THROWS_WITH_AS(read(lines[0] + line(4, 9) + line(4, 8)),
                       "records disagree: task 4 is 9 in 'file' line 2, but 8 in 'file' line 3",
                       VerificationError);
}

TEST_CASE_FIXTURE(SmallFile, "only a separate run confirms a task") {
  const auto confirmed = [&](const std::string& records) {
    return read(lines[0] + records).confirmed();
  };
  CHECK(confirmed(line(4, 9, 1) + line(4, 9, 1)) == 0);
  CHECK(confirmed(line(4, 9, 1) + line(4, 9, 1, 13)) == 0);
  CHECK(confirmed(line(4, 9, 1) + line(4, 9, 2) + line(4, 9, 3) + line(5, 9, 3)) == 1);
  CHECK(confirmed(line(4, 9) + line(4, 9)) == 0);
  CHECK(confirmed(line(4, 9) + line(4, 9, no_run, 13)) == 1);
  CHECK(confirmed(line(4, 9) + line(4, 9, 1)) == 1);
}

TEST_CASE("endless braces are refused after the first few") {
  const test::UnnamedFile braces(std::string(2'000'000, '{'));
  CHECK_THROWS_AS(Reader("file", {}, braces.descriptor()), std::invalid_argument);
  CHECK(::lseek(braces.descriptor(), 0, SEEK_CUR) < 1'000'000);
}

TEST_CASE_FIXTURE(SmallFile, "much damage before the header is told in a screenful") {
  std::string scraps;
  for (int i = 0; i < 1000; ++i) scraps += "{{{\n";
  CHECK(read(lines[1] + scraps + lines[0] + lines[2]).size() == 2);
  REQUIRE(notices.size() == 21);
  CHECK(notices.back() == "'file' has 980 more damaged lines, up to line 1001");
}

TEST_CASE("a read error is not taken for the end of the file") {
  CHECK_THROWS_WITH_AS(Reader(std::filesystem::path("/"), {}), "cannot read '/': Is a directory",
                       std::invalid_argument);
}

TEST_CASE_FIXTURE(SmallFile, "other files are refused with the reason") {
  const auto header_with = [&](const auto& change) {
    Header header = Header::of(*plan);
    change(header);
    return format_line(header);
  };
  const std::string larger = header_with([](Header& h) { h.problem = Problem::plain(8); });
  CHECK(contains(refusal(larger), "of n = 8, not of n = 7"));
  CHECK(contains(refusal(text() + larger), "of n = 8, not of n = 7"));
  CHECK(contains(refusal(header_with([](Header& h) { h.problem.block({1, 1}); })), "a puzzle"));
  CHECK(contains(refusal(header_with([](Header& h) { h.engine = Engine::join; })), "join engine"));
  CHECK(contains(refusal(header_with([](Header& h) { h.plan_version = 9; })), "plan 9"));
  CHECK(contains(refusal(header_with([](Header& h) { h.format = 3; })), "version 3"));
  CHECK(contains(refusal(Seal(Header()).format_line({0, 1}, plan->piece(0))),
                 "records are not of n = 7"));
  CHECK(contains(refusal("\xFF\xFE{"), "UTF-16"));
  for (const std::string foreign : {"notes", "notes\n", "{}\n", "{\"n\":7", "[1,2]\n"}) {
    CHECK(contains(refusal(foreign), "not an nqueens checkpoint"));
  }
}

TEST_CASE("missing tasks are named, with the shards that they belong to") {
  const auto plan = make_plan(Problem::plain(12), Engine::dfs);
  const auto without = [&](const auto& is_missing) {
    Ledger ledger(*plan);
    for (TaskId task = 0; task < plan->task_count(); ++task) {
      if (!is_missing(task)) ledger.add({task, 1});
    }
    return describe_missing(ledger);
  };
  CHECK(without([](TaskId task) { return task == 5; }).ends_with("tasks is missing: 5"));
  CHECK(without([](TaskId task) { return task % 8 == 3; }).ends_with("(all in shard 3/8)"));
  CHECK(without([](TaskId task) {
          return task % 5 == 0 || (task % 5 == 2 && task > 30);
        }).ends_with("(all in shards 0/5, 2/5)"));
  CHECK(!contains(without([](TaskId task) { return task > 30; }), "shard"));
}
