// Version 2 of the plan, for plain boards of even size. A task is one word b, a *band* of words a
// that have their highest bits in common, and a range of consecutive shifts. Each shift after the
// first needs only one new table for each a.
#include <algorithm>
#include <array>

#include "core/join/plan/crowding.hpp"
#include "core/join/plan/cycles.hpp"
#include "core/join/plan/layout.hpp"

namespace nqueens::join {
namespace {

constexpr std::uint64_t widest_band = 72;

// Listing b's placements and making their slabs takes as long as this number of extra words a
// would.
constexpr std::uint64_t overhead = 4;

// How finely the work is cut. Work is in the units of work_per_shift, of which a core does a few
// times 10^10 in a second.
struct Grain {
  // A task is at most this share of the work that is left, so tasks shrink towards the end and 256
  // threads finish together.
  std::uint64_t shares;
  std::uint64_t least_work, fewest_tables, fewest_shifts;  // below which it is not worth cutting

  // The times of the more crowded layers are harder to foresee. With a margin, layer i counts i + 1
  // times, so that its tasks start sooner.
  bool has_margin;
};

// 256 threads count n = 22 in under a second, so its last tasks must take only milliseconds.
constexpr Grain grain_of(int n) {
  return n == 22 ? Grain{324, 150'000'000, 45, 4, true} : Grain{400, 400'000'000, 120, 8, false};
}

constexpr bool allows_a_band(Grain grain) {
  return grain.fewest_tables / (grain.fewest_shifts + 1) > overhead;
}
static_assert(allows_a_band(grain_of(22)) && allows_a_band(grain_of(24)));

// This keeps a task to minutes, and an hour at n = 30.
constexpr std::uint64_t most_work(int n, int k) {
  constexpr std::array<std::uint64_t, 4> from_26{12, 40, 240, 2400};
  const bool has_huge_index = n >= 30 && 3 * k >= n;  // which work_per_shift makes too light of
  return 100'000'000'000 * from_26[std::max(n - 26, 0) / 2] / (has_huge_index ? 3 : 1);
}

struct TaskRecord {
  std::uint64_t work;
  std::uint32_t first_a, words_a;  // in the list of all bands
  std::uint16_t b, buckets;
  std::uint8_t layer, first_shift, last_shift;
};

// A measure of the time for one table of each colour: each streamed placement meets each indexed
// bucket.
std::uint64_t work_per_shift(int m, int k, std::uint64_t buckets, std::uint64_t all_buckets) {
  const std::uint64_t placements = typical_placements(k, m) + typical_placements(m - k, m);
  return placements * buckets / all_buckets * (buckets + 64) + 32 * placements +
         64 * buckets * buckets;
}

// Splits where the highest bit that varies changes, and then joins neighbours that fit together.
void cut_into_bands(std::span<const LineSet> words, std::size_t width,
                    std::vector<std::span<const LineSet>>& bands) {
  if (words.size() > width) {
    const LineSet highest = std::bit_floor(words.front() ^ words.back());
    const auto lacks_it = [&](LineSet word) { return (word & highest) == 0; };
    const std::size_t first_piece = std::ranges::partition_point(words, lacks_it) - words.begin();
    cut_into_bands(words.first(first_piece), width, bands);
    cut_into_bands(words.subspan(first_piece), width, bands);
  } else if (!bands.empty() && bands.back().size() + words.size() <= width) {
    bands.back() = {bands.back().data(), bands.back().size() + words.size()};
  } else if (!words.empty()) {
    bands.push_back(words);
  }
}

class Version2 final : public Layout {
 public:
  Version2(const Problem& problem, const std::stop_token& stop)
      : problem_(problem), grain_(grain_of(problem.n)) {
    const int n = problem.n;
    for (int k = (n + 2) / 4; k <= n / 2; ++k) {
      throw_if_stopped(stop);
      if (!Crowding(n, k, k).rules_out_all()) layers_.emplace_back(n, k);
    }
    std::vector<TaskRecord> wholes;  // one for each b, with the work of one a and one shift
    __uint128_t left = 0;
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
      const Cycles& cycles = layers_[layer];
      for (const LineSet b : cycles.words_b()) {
        throw_if_stopped(stop);
        const std::vector<LineSet> words = cycles.words_a(b);
        const std::size_t buckets = sets_up_to(cycles.column_sets(), cycles.key(b));
        wholes.push_back({work_per_shift(n / 2, cycles.k(), buckets, cycles.column_sets().size()),
                          static_cast<std::uint32_t>(words_a_.size()),
                          static_cast<std::uint32_t>(words.size()), static_cast<std::uint16_t>(b),
                          static_cast<std::uint16_t>(buckets), static_cast<std::uint8_t>(layer), 0,
                          0});
        words_a_.insert(words_a_.end(), words.begin(), words.end());
        left += __uint128_t{wholes.back().work} * words.size() * n;
      }
    }
    const auto at_worst = [&](const TaskRecord& record) { return record.work * margin_of(record); };
    std::ranges::stable_sort(wholes, std::greater(), at_worst);
    for (const TaskRecord& whole : wholes) {
      throw_if_stopped(stop);
      left -= __uint128_t{whole.work} * whole.words_a * n;
      const std::uint64_t most = most_work(n, layers_[whole.layer].k());
      const auto share = static_cast<std::uint64_t>(left / grain_.shares) / margin_of(whole);
      add_tasks(whole, std::clamp(share, grain_.least_work, most));
    }
    std::ranges::stable_sort(tasks_, std::greater(), at_worst);
  }

  [[nodiscard]] TaskId task_count() const override { return static_cast<TaskId>(tasks_.size()); }

  [[nodiscard]] Piece piece(TaskId task) const override {
    const TaskRecord& record = tasks_[task];
    return {static_cast<std::uint32_t>(layers_[record.layer].k()),
            record.b,
            band_of(record).front(),
            band_of(record).back() + 1,
            record.first_shift,
            record.last_shift};
  }

  [[nodiscard]] Sum sum(TaskId task) const override {
    const TaskRecord& record = tasks_[task];
    const Cycles& cycles = layers_[record.layer];
    return {&problem_,
            even,
            cycles.column_sets(),
            cycles.column_sets(),
            std::vector<int>(record.words_a, cycles.key(record.b)),
            cycles.rounds(record.b, band_of(record), record.first_shift, record.last_shift),
            true};
  }

  [[nodiscard]] Size size(TaskId task) const override {
    const TaskRecord& record = tasks_[task];
    const int k = layers_[record.layer].k();
    return {{problem_.n, even, even, k, k, record.words_a, record.buckets, record.buckets,
             record.buckets},
            (record.last_shift - record.first_shift + 1) / 2.0};
  }

 private:
  [[nodiscard]] std::uint64_t margin_of(const TaskRecord& record) const {
    return grain_.has_margin ? record.layer + 1 : 1;
  }

  [[nodiscard]] std::span<const LineSet> band_of(const TaskRecord& record) const {
    return std::span(words_a_).subspan(record.first_a, record.words_a);
  }

  // A band that is too much work has its shifts cut into ranges. If they would be very short, it is
  // narrowed instead.
  void add_tasks(const TaskRecord& whole, std::uint64_t work) {
    const auto n = static_cast<std::uint64_t>(problem_.n);
    const std::uint64_t most_tables = std::max(work / whole.work, grain_.fewest_tables);
    std::vector<std::span<const LineSet>> bands;
    cut_into_bands(band_of(whole),
                   std::min(most_tables / (grain_.fewest_shifts + 1) - overhead, widest_band),
                   bands);
    for (const std::span<const LineSet> band : bands) {
      const std::uint64_t most_shifts = most_tables / (band.size() + overhead) - 1;
      const std::uint64_t ranges = (n + most_shifts - 1) / most_shifts;
      for (std::uint64_t i = 0; i < ranges; ++i) {
        TaskRecord record = whole;
        record.first_a = static_cast<std::uint32_t>(band.data() - words_a_.data());
        record.words_a = static_cast<std::uint32_t>(band.size());
        record.first_shift = static_cast<std::uint8_t>(i * n / ranges);
        record.last_shift = static_cast<std::uint8_t>((i + 1) * n / ranges);
        record.work *= (band.size() + overhead) * (record.last_shift - record.first_shift + 1);
        tasks_.push_back(record);
      }
    }
  }

  const Problem& problem_;
  Grain grain_;
  std::vector<Cycles> layers_;
  std::vector<LineSet> words_a_;
  std::vector<TaskRecord> tasks_;
};

}  // namespace

bool has_version_2(const Problem& problem) {
  return problem.n >= 2 && problem.n % 2 == 0 && problem.is_plain();
}

std::unique_ptr<Layout> make_version_2(const Problem& problem, const std::stop_token& stop) {
  return std::make_unique<Version2>(problem, stop);
}

}  // namespace nqueens::join
