#include "bench/compare/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "text/escape.hpp"
#include "text/units.hpp"

namespace nqueens::scaling {
namespace {

using Reports = std::vector<SavedReport>;
using Numbers = std::vector<std::size_t>;

// These names are empty if the report has no scores, or no table.
std::string score_name(const SavedReport& report) {
  return report.scores ? report.scores->workload : "";
}

std::string board_name(const SavedReport& report) {
  return report.rows.empty() ? "" : report.setup.workload.name;
}

// The largest set of reports for which `name_of` gives the same name. In a tie, the set of the
// earlier report wins. A report that is alone among several has nothing to be compared with.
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

// A report that is not ranked can be compared only in the table, so its board goes first.
Numbers reports_for_table(const Reports& reports, const Numbers& ranked) {
  for (std::size_t unranked = 0; unranked < reports.size() && !ranked.empty(); ++unranked) {
    if (is_among(ranked, unranked) || reports[unranked].rows.empty()) continue;
    Numbers alike;
    for (std::size_t number = 0; number < reports.size(); ++number) {
      if (board_name(reports[number]) == board_name(reports[unranked])) alike.push_back(number);
    }
    if (alike.size() > 1) return alike;
  }
  return largest_group(reports, board_name);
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
  if (comparison.ranked.empty() && comparison.tabled.empty()) refuse_pair(reports[0], reports[1]);
  for (std::size_t number = 0; number < reports.size(); ++number) {
    const SavedReport& other = reports[number];
    if (!is_among(comparison.tabled, number)) {
      if (is_among(comparison.ranked, number)) continue;
      const bool could_rank =
          comparison.tabled.empty() || (other.scores && !comparison.ranked.empty());
      refuse_pair(reports[(could_rank ? comparison.ranked : comparison.tabled).front()], other);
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

// A report is called by its label, or else by its file. Where that is not enough to tell reports
// apart, they become "label (file)", and then "label (file) (2)".
void give_names(Reports& reports) {
  std::map<std::string, int> with_label;
  for (const SavedReport& report : reports) ++with_label[report.setup.label];
  std::map<std::string, int> with_name;
  for (SavedReport& report : reports) {
    const std::string& label = report.setup.label;
    report.name = label.empty() ? report.file : label;
    if (!label.empty() && with_label[label] > 1) report.name += " (" + report.file + ")";
    const int copy = ++with_name[report.name];
    if (copy > 1) report.name += fmt::format(" ({})", copy);
  }
}

std::vector<Rank> ranking_by(Score Scores::*which, const Comparison& comparison) {
  std::vector<Rank> ranking;
  for (const std::size_t number : comparison.ranked) {
    Rank rank{number, comparison.reports[number].scores.value().*which, {}};
    // A score is a speed and not a time, so the baseline comes second here.
    if (!ranking.empty()) rank.ratio = speed_ratio(rank.score.samples, ranking[0].score.samples);
    ranking.push_back(rank);
  }
  std::ranges::stable_sort(ranking, std::greater(),
                           [](const Rank& rank) { return rank.score.value; });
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
    ComparedRow row{measured_against(saved, base), number, {}};
    const Row* const before = row_for(baseline, row.threads);
    if (&report != &baseline && before != nullptr) {
      row.ratio = speed_ratio(before->samples, saved.samples);
    }
    comparison.rows.push_back(row);
  }
}

std::vector<Difference> differences_of(const Reports& reports) {
  std::vector<Difference> fields;
  for (const SavedReport& report : reports) {
    const std::optional<double>& load = report.setup.context.load;
    std::size_t place = 0;
    for (auto& [name, value] : context_fields(report.setup)) {
      // The load is never quite the same twice, and only whole CPUs of it matter.
      if (name == "load" && load) value = fmt::format("about {:.0f}", *load);
      if (place == fields.size()) fields.push_back({name, {}});
      fields[place++].values.push_back(value);
    }
  }
  std::erase_if(fields, [&](const Difference& field) {
    return field.field == "label" ||
           std::ranges::count(field.values, field.values.front()) == std::ssize(reports);
  });
  return fields;
}

// A ratio of one report's speed to that of the first report.
struct Trial {
  std::size_t report;
  std::string where;  // "on 2 threads"
  SpeedRatio ratio;
};

// Only ratios against the first report are judged, so a part with another baseline gives none.
std::vector<Trial> trials_of(const Comparison& comparison) {
  std::vector<Trial> trials;
  const auto add = [&](const Numbers& group, const auto& entry, const std::string& where) {
    if (group.front() == 0 && entry.ratio) trials.push_back({entry.report, where, *entry.ratio});
  };
  for (const Rank& rank : comparison.all_threads) {
    add(comparison.ranked, rank, "in the all-threads score");
  }
  for (const Rank& rank : comparison.one_thread) {
    add(comparison.ranked, rank, "in the one-thread score");
  }
  for (const ComparedRow& row : comparison.rows) {
    add(comparison.tabled, row, "on " + counted(row.threads, "thread"));
  }
  return trials;
}

}  // namespace

std::vector<std::string> Comparison::notes() const {
  std::vector<std::string> notes;
  std::vector<std::string> releases;
  for (std::size_t number = 0; number < reports.size(); ++number) {
    const SavedReport& report = reports[number];
    const std::string& name = report.name;
    releases.push_back(fmt::format("{} from {}", name, report.setup.context.version));
    if (!report.complete) notes.push_back(name + " was cut short, and has fewer samples");
    if (!ranked.empty() && !is_among(ranked, number)) {
      notes.push_back(fmt::format("{} is not ranked, because it has no {} scores", name,
                                  score_name(reports[ranked.front()])));
    }
    if (ranked.empty() && report.scores) {
      notes.push_back(fmt::format("the scores of {} are left out, because no other report has {}",
                                  name, score_name(report)));
    }
    const int available = report.setup.context.available_threads;
    if (is_among(ranked, number) && report.scores &&
        report.scores->all_threads.threads < available) {
      notes.push_back(fmt::format("the all-threads score of {} is from only {} of its {} threads",
                                  name, report.scores->all_threads.threads, available));
    }
    if (!tabled.empty() && !is_among(tabled, number)) {
      notes.push_back(fmt::format("{} is not in the table by threads, because it did not count {}",
                                  name, board_name(reports[tabled.front()])));
    }
    for (const Row& row : report.rows) {
      if (row.threads_ran == row.threads) continue;
      notes.push_back(
          fmt::format("in {}, only {} of {} threads ran", name, row.threads_ran, row.threads));
    }
  }
  if (tabled.empty()) {
    notes.emplace_back(
        "there is no table by threads, because no two reports counted the same board");
  } else if (!speedup_base) {
    notes.emplace_back(
        "no thread count is in every report, so each one's speedup is over its own fewest threads");
  }
  if (!same_release) {
    notes.insert(notes.begin(),
                 fmt::format("these results come from different releases ({}), so a difference may "
                             "be the program's and not the machine's",
                             fmt::join(releases, ", ")));
  }
  return notes;
}

Comparison compare_reports(std::vector<SavedReport> reports) {
  give_names(reports);
  Comparison comparison;
  comparison.ranked = largest_group(reports, score_name);
  comparison.tabled = reports_for_table(reports, comparison.ranked);
  comparison.same_release = std::ranges::all_of(reports, [&](const SavedReport& report) {
    return report.setup.context.version == reports.front().setup.context.version;
  });
  comparison.differences = differences_of(reports);
  comparison.reports = std::move(reports);
  require_comparable(comparison);

  comparison.all_threads = ranking_by(&Scores::all_threads, comparison);
  comparison.one_thread = ranking_by(&Scores::one_thread, comparison);
  comparison.speedup_base = fewest_shared_threads(comparison);
  for (const std::size_t number : comparison.tabled) add_rows_of(number, comparison);
  std::ranges::stable_sort(comparison.rows, {}, &ComparedRow::threads);
  return comparison;
}

Gate apply_gate(const Comparison& comparison, double threshold) {
  const std::vector<SavedReport>& reports = comparison.reports;
  if (reports.size() < 2) {
    throw std::invalid_argument("--fail-below needs two reports: the old one, then the new");
  }
  const std::vector<Trial> trials = trials_of(comparison);
  Gate gate{threshold, {}, {}};
  for (std::size_t number = 0; number < reports.size(); ++number) {
    if (!reports[number].complete) gate.doubts.push_back(reports[number].name + " was cut short");
    if (number == 0 || std::ranges::count(trials, number, &Trial::report) > 0) continue;
    throw std::invalid_argument(printable(fmt::format(
        "--fail-below has nothing to judge: '{}' and '{}' share no thread count on one board, and "
        "no scores",
        reports.front().file, reports[number].file)));
  }
  for (const auto& [report, where, ratio] : trials) {
    if (!ratio.bounds) {
      if (!reports.front().complete || !reports[report].complete) continue;
      throw std::invalid_argument(fmt::format(
          "--fail-below cannot tell a slowdown from noise {}: give each bench --repeat {} or more",
          where, least_samples_for_noise));
    }
    const auto [low, high] = *ratio.bounds;
    if (low >= threshold) continue;
    const bool fails = high < threshold;
    (fails ? gate.failures : gate.doubts)
        .push_back(fmt::format("{}, {} runs at {:.3f} of the speed of {} ({:.3f} to {:.3f}), {} {}",
                               where, reports[report].name, ratio.value, reports.front().name, low,
                               high, fails ? "which is below" : "which is within the noise of",
                               threshold));
  }
  return gate;
}

}  // namespace nqueens::scaling
