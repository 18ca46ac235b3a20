#include "nqueens/listing.hpp"

#include <utility>

#include "core/puzzle/ordered.hpp"
#include "core/stop.hpp"

namespace nqueens {

struct Solutions::Source {
  Board board;
  Problem problem;
  std::stop_token stop;
};

class Solutions::Search {
 public:
  explicit Search(std::shared_ptr<const Source> source)
      : source_(std::move(source)),
        grid_(Grid::of(source_->problem)),
        batches_(source_->problem, Simd::best(), source_->stop) {}

  // std::views::take steps past its last element. The search for the next one waits until it is
  // wanted, since on a puzzle it may be long.
  void advance() {
    current();
    ++at_;
    is_ready_ = false;
  }

  const Solution* current() {
    if (!is_ready_) {
      throw_if_stopped(source_->stop);
      if (batch_ && at_ == batch_->size) {
        batch_ = batches_.next(false, source_->stop);
        at_ = 0;
      }
      if (batch_) solution_ = fill_board(source_->board, grid_.rows, grid_.columns, (*batch_)[at_]);
      is_ready_ = true;
    }
    return batch_ ? &solution_ : nullptr;
  }

 private:
  std::shared_ptr<const Source> source_;
  Grid grid_;
  OrderedBatches batches_;
  std::optional<Batch> batch_ = Batch();  // nothing at the end
  std::size_t at_ = 0;
  bool is_ready_ = false;  // solution_ is the one at at_
  Solution solution_;
};

Solutions::Solutions(Board board, std::stop_token stop) {
  Problem problem = Problem::from(board);
  source_ =
      std::make_shared<const Source>(Source{std::move(board), std::move(problem), std::move(stop)});
}

Solutions::Iterator Solutions::begin() const {
  Iterator first;
  first.search_ = std::make_shared<Search>(source_);
  return first;
}

Solutions::Iterator& Solutions::Iterator::operator++() {
  search_->advance();
  return *this;
}

const Solution* Solutions::Iterator::current() const {
  return search_ ? search_->current() : nullptr;
}

}  // namespace nqueens
