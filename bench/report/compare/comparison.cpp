#include "bench/report/compare/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "text/escape.hpp"

namespace nqueens::scaling {
namespace {

using Reports = std::vector<SavedReport>;

using Numbers = std::vector<std::size_t>;

// These two are empty if the report has no such part.
std::string score_name(const SavedReport& report) {
  return report.scores ? report.scores->workload : "";
}

std::string board_name(const SavedReport& report) {
  return report.rows.empty() ? "" : report.setup.workload.name;
}

// The reports with the commonest name, or the earliest such name. One report among several makes
// no group, as it has nothing to be compared with.
Numbers largest_group(const Reports& reports, std::string (*name_of)(const SavedReport&)) {
  std::map<std::string, Numbers> groups;
  for (std::size_t number = 0; number < reports.size(); ++number) {
    groups[name_of(reports[number])].push_back(number);
  }
  groups[""].clear();
  Numbers largest;
  for (const SavedReport& report : reports) {
    const Numbers& group = groups[name_of(report)];
    if (group.size() > largest.size()) largest = group;
  }
  return largest.size() > 1 || reports.size() == 1 ? largest : Numbers{};
}

bool is_among(const Numbers& numbers, std::size_t number) {
  return std::ranges::binary_search(numbers, number);
}

[[noreturn]] void refuse_pair(const SavedReport& first, const SavedReport& other) {
  if (first.scores && other.scores) {
    throw std::invalid_argument(printable(fmt::format(
        "'{}' has the scores {} and '{}' has {}, so they do not rank: give both the same --engine",
        first.file, score_name(first), other.file, score_name(other))));
  }
  if (first.rows.empty() || other.rows.empty()) {
    throw std::invalid_argument(printable(
        fmt::format("'{}' has only scores, and '{}' has none: run a plain 'bench' for both",
                    (first.scores ? first : other).file, (first.scores ? other : first).file)));
  }
  throw std::invalid_argument(printable(fmt::format(
      "'{0}' measured the workload {1} and '{2}' measured {3}, so their times do not compare: "
      "give both 'bench --workload {1}', or run a plain 'bench' for scores, which always do",
      first.file, board_name(first), other.file, board_name(other))));
}

void require_comparable(const Comparison& comparison) {
  const Reports& reports = comparison.reports;
  const Numbers& group = comparison.ranked.empty() ? comparison.tabled : comparison.ranked;
  if (group.empty()) refuse_pair(reports[0], reports[1]);
  for (std::size_t number = 0; number < reports.size(); ++number) {
    const SavedReport& other = reports[number];
    if (!is_among(comparison.tabled, number)) {
      if (!is_among(comparison.ranked, number)) refuse_pair(reports[group.front()], other);
      continue;
    }
    const SavedReport& first = reports[comparison.tabled.front()];
    if (other.setup.workload.tasks != first.setup.workload.tasks ||
        other.setup.workload.solutions != first.setup.workload.solutions) {
      throw std::invalid_argument(printable(
          fmt::format("'{}' and '{}' name the same workload, but its tasks or solutions differ",
                      first.file, other.file)));
    }
  }
}

std::vector<std::string> names_of(const Reports& reports) {
  std::vector<std::string> names;
  for (const SavedReport& report : reports) {
    const std::string& label = report.setup.label;
    const auto has_label = [&](const SavedReport& any) { return any.setup.label == label; };
    const bool is_shared = std::ranges::count_if(reports, has_label) > 1;
    const std::string stem = label.empty() ? report.file
                             : is_shared   ? fmt::format("{} ({})", label, report.file)
                                           : label;
    std::string name = stem;
    for (int copy = 2; std::ranges::count(names, name) > 0; ++copy) {
      name = fmt::format("{} ({})", stem, copy);
    }
    names.push_back(name);
  }
  return names;
}

std::vector<Rank> ranking_of(const Comparison& comparison) {
  const auto scores_of = [&](std::size_t number) -> const Scores& {
    return comparison.reports[number].scores.value();
  };
  std::vector<Rank> ranking;
  for (const std::size_t number : comparison.ranked) {
    Rank rank{number};
    if (!ranking.empty()) {
      // A score is a speed and not a time, so the two sides change places.
      const Scores& baseline = scores_of(comparison.ranked.front());
      rank.one_thread =
          speed_ratio(scores_of(number).one_thread.samples, baseline.one_thread.samples);
      rank.all_threads =
          speed_ratio(scores_of(number).all_threads.samples, baseline.all_threads.samples);
    }
    ranking.push_back(rank);
  }
  std::ranges::stable_sort(ranking, std::greater(), [&](const Rank& rank) {
    return scores_of(rank.report).all_threads.value;
  });
  return ranking;
}

const Row* row_for(const SavedReport& report, int threads) {
  const auto row = std::ranges::lower_bound(report.rows, threads, {}, &Row::threads);
  return row != report.rows.end() && row->threads == threads ? &*row : nullptr;
}

std::optional<int> fewest_shared_threads(const Comparison& comparison) {
  if (comparison.tabled.empty()) return std::nullopt;
  for (const Row& row : comparison.reports[comparison.tabled.front()].rows) {
    const auto has_it = [&](std::size_t number) {
      return row_for(comparison.reports[number], row.threads) != nullptr;
    };
    if (std::ranges::all_of(comparison.tabled, has_it)) return row.threads;
  }
  return std::nullopt;
}

void add_rows_of(std::size_t number, Comparison& comparison) {
  const SavedReport& report = comparison.reports[number];
  const SavedReport& baseline = comparison.reports[comparison.tabled.front()];
  const Row& base = *row_for(report, comparison.speedup_base.value_or(report.rows.front().threads));
  for (const Row& saved : report.rows) {
    ComparedRow row{saved.threads, number, saved.median_seconds, saved.solutions_per_second};
    row.speedup = base.median_seconds / row.median_seconds;
    row.efficiency = row.speedup * base.threads / row.threads;
    const Row* const before = row_for(baseline, row.threads);
    if (&report != &baseline && before != nullptr) {
      row.ratio = speed_ratio(before->samples, saved.samples);
    }
    comparison.rows.push_back(row);
  }
}

std::vector<Difference> differences_of(const Reports& reports) {
  std::vector<Difference> fields;
  std::map<std::string, std::size_t> places;
  for (std::size_t number = 0; number < reports.size(); ++number) {
    for (const auto& [name, value] : reports[number].fields) {
      const auto [place, is_new] = places.emplace(name, fields.size());
      if (is_new) fields.push_back({name, std::vector<std::string>(reports.size())});
      fields[place->second].values[number] = value;
    }
  }
  std::erase_if(fields, [&](const Difference& field) {
    return field.field == "label" ||
           std::ranges::count(field.values, field.values.front()) == std::ssize(reports);
  });
  return fields;
}

}  // namespace

std::vector<std::string> notes_on(const Comparison& comparison) {
  std::vector<std::string> notes;
  std::vector<std::string> releases;
  for (std::size_t number = 0; number < comparison.reports.size(); ++number) {
    const std::string& name = comparison.names[number];
    const SavedReport& report = comparison.reports[number];
    releases.push_back(fmt::format("{} from {}", name, report.setup.context.version));
    if (!report.complete) notes.push_back(name + " was cut short, and has fewer samples");
    if (!comparison.ranked.empty() && !is_among(comparison.ranked, number)) {
      notes.push_back(fmt::format("{} is not ranked, because it has no {} scores", name,
                                  score_name(comparison.reports[comparison.ranked.front()])));
    }
    if (!comparison.tabled.empty() && !is_among(comparison.tabled, number)) {
      notes.push_back(fmt::format("{} is not in the table by threads, because it did not count {}",
                                  name, board_name(comparison.reports[comparison.tabled.front()])));
    }
    for (const Row& row : report.rows) {
      if (row.threads_ran == row.threads) continue;
      notes.push_back(
          fmt::format("in {}, only {} of {} threads ran", name, row.threads_ran, row.threads));
    }
  }
  if (comparison.tabled.empty()) {
    notes.emplace_back(
        "there is no table by threads, because no two reports counted the same board");
  } else if (!comparison.speedup_base) {
    notes.emplace_back(
        "no thread count is in every report, so each one's speedup is over its own fewest threads");
  }
  if (!comparison.same_release) {
    notes.insert(notes.begin(),
                 fmt::format("these results come from different releases ({}), so a difference may "
                             "be the program's and not the machine's",
                             fmt::join(releases, ", ")));
  }
  return notes;
}

Comparison compare_reports(std::vector<SavedReport> reports) {
  Comparison comparison;
  comparison.names = names_of(reports);
  comparison.ranked = largest_group(reports, score_name);
  comparison.tabled = largest_group(reports, board_name);
  comparison.same_release = std::ranges::all_of(reports, [&](const SavedReport& report) {
    return report.setup.context.version == reports.front().setup.context.version;
  });
  comparison.differences = differences_of(reports);
  comparison.reports = std::move(reports);
  require_comparable(comparison);

  comparison.ranking = ranking_of(comparison);
  comparison.speedup_base = fewest_shared_threads(comparison);
  for (const std::size_t number : comparison.tabled) add_rows_of(number, comparison);
  std::ranges::stable_sort(comparison.rows, {}, &ComparedRow::threads);
  comparison.notes = notes_on(comparison);
  return comparison;
}

}  // namespace nqueens::scaling
