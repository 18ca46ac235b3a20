#include "bench/comparison/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>

#include "bench/report/text/escape.hpp"
#include "bench/report/wording.hpp"
#include "bench/scaling/statistics.hpp"

namespace nqueens::scaling {
namespace {

using Reports = std::vector<SavedReport>;

void require_one_workload(const Reports& reports) {
  const SavedReport& first = reports.front();
  for (const SavedReport& other : reports) {
    if (other.workload != first.workload) {
      throw std::invalid_argument(printable(fmt::format(
          "'{0}' measured the workload {1} and '{2}' measured {3}, so their times do not compare: "
          "give both 'bench --workload {1}'",
          first.file, first.workload, other.file, other.workload)));
    }
    if (other.tasks != first.tasks || other.solutions != first.solutions) {
      throw std::invalid_argument(printable(
          fmt::format("'{}' and '{}' name the same workload, but its tasks or solutions differ",
                      first.file, other.file)));
    }
  }
}

std::vector<std::string> names_of(const Reports& reports) {
  std::vector<std::string> names;
  for (const SavedReport& report : reports) {
    const bool is_shared = std::ranges::count(reports, report.label, &SavedReport::label) > 1;
    const std::string stem = report.label.empty() ? report.file
                             : is_shared ? fmt::format("{} ({})", report.label, report.file)
                                         : report.label;
    std::string name = stem;
    for (int copy = 2; std::ranges::count(names, name) > 0; ++copy) {
      name = fmt::format("{} ({})", stem, copy);
    }
    names.push_back(name);
  }
  return names;
}

std::optional<int> fewest_shared_threads(const Reports& reports) {
  for (const auto& entry : reports.front().rows) {
    const auto has_it = [&](const SavedReport& report) {
      return report.rows.contains(entry.first);
    };
    if (std::ranges::all_of(reports, has_it)) return entry.first;
  }
  return std::nullopt;
}

void add_rows_of(std::size_t number, Comparison& comparison) {
  const SavedReport& report = comparison.reports[number];
  const auto& baseline = comparison.reports.front().rows;
  const int base = comparison.speedup_base.value_or(report.rows.begin()->first);
  const double base_seconds = median(report.rows.at(base).samples);
  for (const auto& [threads, saved] : report.rows) {
    ComparedRow row{.threads = threads, .report = number, .median_seconds = median(saved.samples)};
    row.solutions_per_second = report.solutions / row.median_seconds;
    row.speedup = base_seconds / row.median_seconds;
    row.efficiency = row.speedup * base / threads;
    if (number > 0 && baseline.contains(threads)) {
      row.ratio = speed_ratio(baseline.at(threads).samples, saved.samples);
    }
    comparison.rows.push_back(row);
  }
}

std::vector<Difference> differences_of(const Reports& reports) {
  std::vector<Difference> fields;
  std::map<std::string, std::size_t> places;
  for (std::size_t number = 0; number < reports.size(); ++number) {
    for (const auto& [name, value] : reports[number].context) {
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

std::vector<std::string> notes_on(const Comparison& comparison) {
  std::vector<std::string> notes;
  std::vector<std::string> releases;
  for (std::size_t number = 0; number < comparison.reports.size(); ++number) {
    const std::string& name = comparison.names[number];
    const SavedReport& report = comparison.reports[number];
    releases.push_back(fmt::format("{} from {}", name, report.release));
    for (const auto& [threads, row] : report.rows) {
      if (row.threads_ran == threads) continue;
      notes.push_back(
          fmt::format("in {}, only {} of {} threads ran", name, row.threads_ran, threads));
    }
  }
  if (!comparison.speedup_base) {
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

void require_judgeable(const Comparison& comparison) {
  if (comparison.reports.size() < 2) {
    throw std::invalid_argument("--fail-below needs two reports: the old one, then the new");
  }
  std::set<std::size_t> judged{0};
  for (const ComparedRow& row : comparison.rows) {
    if (!row.ratio) continue;
    judged.insert(row.report);
    if (row.ratio->bounds) continue;
    throw std::invalid_argument(fmt::format(
        "--fail-below cannot tell a slowdown from noise on {}: give each bench --repeat {} or more",
        counted(row.threads, "thread"), least_samples_for_noise));
  }
  for (std::size_t number = 1; number < comparison.reports.size(); ++number) {
    if (judged.contains(number)) continue;
    throw std::invalid_argument(printable(
        fmt::format("--fail-below has nothing to judge: '{}' and '{}' share no thread count",
                    comparison.reports.front().file, comparison.reports[number].file)));
  }
}

}  // namespace

Comparison compare_reports(std::vector<SavedReport> reports) {
  require_one_workload(reports);
  Comparison comparison;
  comparison.names = names_of(reports);
  comparison.speedup_base = fewest_shared_threads(reports);
  comparison.same_release =
      std::ranges::count(reports, reports[0].release, &SavedReport::release) == std::ssize(reports);
  comparison.differences = differences_of(reports);
  comparison.reports = std::move(reports);
  for (std::size_t number = 0; number < comparison.reports.size(); ++number) {
    add_rows_of(number, comparison);
  }
  std::ranges::stable_sort(comparison.rows, {}, &ComparedRow::threads);
  comparison.notes = notes_on(comparison);
  return comparison;
}

Gate apply_gate(const Comparison& comparison, double threshold) {
  require_judgeable(comparison);
  Gate gate{threshold, {}, {}};
  for (const ComparedRow& row : comparison.rows) {
    if (!row.ratio || row.ratio->value >= threshold) continue;
    const auto [low, high] = row.ratio->bounds.value();
    const bool fails = high < threshold;
    (fails ? gate.failures : gate.doubts)
        .push_back(
            fmt::format("on {}, {} runs at {:.3f} of the speed of {} ({:.3f} to {:.3f}), {} {}",
                        counted(row.threads, "thread"), comparison.names[row.report],
                        row.ratio->value, comparison.names.front(), low, high,
                        fails ? "which is below" : "which is within the noise of", threshold));
  }
  return gate;
}

}  // namespace nqueens::scaling
