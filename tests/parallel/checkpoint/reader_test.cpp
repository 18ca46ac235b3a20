#include "parallel/checkpoint/reader.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "core/engines.hpp"
#include "parallel/checkpoint/merge.hpp"

using namespace nqueens;
using namespace nqueens::checkpoint;

namespace {

// A complete file for a small plan, in which each task's value is its number plus one.
struct SmallFile {
  std::unique_ptr<Plan> plan = make_plan(Problem::plain(7), Engine::dfs);
  std::vector<std::string> lines{format_line(Header::of(*plan))};
  std::vector<std::string> notices;

  SmallFile() {
    for (TaskId task = 0; task < plan->task_count(); ++task) lines.push_back(line(task, task + 1));
  }

  [[nodiscard]] std::string line(TaskId task, Count value) const {
    return format_line({task, value, 12, 250000}, plan->piece(task), checksum(Header::of(*plan)));
  }

  [[nodiscard]] std::string text() const {
    std::string all;
    for (const std::string& each : lines) all += each;
    return all;
  }

  Ledger read(const std::string& content) {
    notices.clear();
    Ledger ledger(*plan);
    Reader(std::make_unique<std::istringstream>(content), "file")
        .read_into(ledger, [&](const std::string& notice) { notices.push_back(notice); });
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

TEST_CASE("the checksum is the standard CRC-32") {
  CHECK(crc32("123456789") == 0xCBF43926);
  CHECK(crc32("6789", crc32("12345")) == 0xCBF43926);
}

TEST_CASE_FIXTURE(SmallFile, "a file reads the same however it was saved") {
  const std::string clean = text();
  const std::string joined = clean + "\xEF\xBB\xBF" + clean;
  for (const std::string& content :
       {clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), "\xEF\xBB\xBF" + clean,
        "\n" + replaced(clean, "\n", "\n \t\n"), clean.substr(0, clean.size() - 1),
        replaced(clean, ",", ", "), joined}) {
    const Ledger ledger = read(content);
    CHECK(ledger.is_complete());
    CHECK(has_true_values(ledger));
    CHECK(ledger.seconds() == doctest::Approx(0.25 * plan->task_count()));
    CHECK(notices.empty());
  }
}

TEST_CASE_FIXTURE(SmallFile, "a file cut at any byte keeps exactly its whole records") {
  const std::string whole = text();
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    CAPTURE(size);
    const std::string cut = whole.substr(0, size);
    const Ledger ledger = read(cut);
    REQUIRE(std::cmp_equal(ledger.size(), std::max(std::ranges::count(cut, '}') - 1, 0L)));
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
    for (const char byte : {'\0', '\n', '{', '}'}) {
      std::string damaged = whole;
      damaged[at] = byte;
      CAPTURE(damaged);
      const Ledger ledger = read(damaged);
      REQUIRE(ledger.size() >= plan->task_count() - (at < lines[0].size() ? 0 : 1));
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
  const std::uint32_t seal = checksum(Header::of(*plan));
  const std::uint32_t other = checksum(Header::of(*make_plan(Problem::plain(8), Engine::dfs)));
  for (const std::string& stray : {format_line({0, 1}, plan->piece(1), seal),
                                   format_line({plan->task_count(), 1}, plan->piece(0), seal),
                                   format_line({0, 1}, plan->piece(0), other)}) {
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
                       "records disagree: task 4 is 9 in file line 2, but 8 in file line 3",
                       VerificationError);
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
  CHECK(contains(refusal(replaced(text(), R"("version":1)", R"("version":2)")), "version 2"));
  CHECK(contains(refusal(format_line({0, 1}, plan->piece(0), 1)), "records are not of n = 7"));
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
