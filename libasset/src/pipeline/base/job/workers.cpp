#include "pipeline/base/job/workers.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "pipeline/base/system/system.hpp"

namespace asset {
namespace {

class Crew;

/// One call of `for_each`.
struct SharedLoop {
  std::size_t count;
  const std::function<void(std::size_t)>& work;
  std::size_t most_helpers;
  Crew& crew;
  const SharedLoop* outer;  ///< The loop whose work made the call.
  std::size_t helpers = 0;  ///< Guarded by the crew's mutex.
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure{};

  [[nodiscard]] bool wants_help() const {
    return helpers < most_helpers && next < count && !failed;
  }
  [[nodiscard]] bool is_inside(const SharedLoop* other) const {
    return outer == other || (outer != nullptr && outer->is_inside(other));
  }
};

thread_local const SharedLoop* loop_at_hand = nullptr;

void take_pieces(SharedLoop& loop) {
  const SharedLoop* before = std::exchange(loop_at_hand, &loop);
  try {
    for (std::size_t index = loop.next++; index < loop.count && !loop.failed; index = loop.next++)
      loop.work(index);
  } catch (...) {
    if (!loop.failed.exchange(true)) loop.failure = std::current_exception();
  }
  loop_at_hand = before;
}

/// The threads of an outermost loop, which also serve the loops inside it.
class Crew {
 public:
  explicit Crew(std::size_t most_threads) : most_threads_(most_threads) {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew() {
    {
      const std::lock_guard lock(mutex_);
      dismissed_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  void run(SharedLoop& loop) {
    std::unique_lock lock(mutex_);
    open_.push_back(&loop);
    hire(loop.most_helpers);
    lock.unlock();
    changed_.notify_all();
    take_pieces(loop);
    lock.lock();
    std::erase(open_, &loop);
    // Any other work might keep this thread long after its own loop is done.
    help_inside(&loop, lock, [&] { return loop.helpers == 0; });
  }

 private:
  void hire(std::size_t wanted) noexcept {
    try {
      for (; wanted > 0 && threads_.size() < most_threads_; --wanted) {
        threads_.emplace_back([this] {
          std::unique_lock lock(mutex_);
          help_inside(nullptr, lock, [this] { return dismissed_; });
        });
      }
    } catch (const std::exception&) {
      most_threads_ = threads_.size();  // Those that did start share the work.
    }
  }

  template <class IsDone>
  void help_inside(const SharedLoop* scope, std::unique_lock<std::mutex>& lock, IsDone is_done) {
    while (!is_done()) {
      const auto found = std::find_if(open_.begin(), open_.end(), [&](const SharedLoop* loop) {
        return loop->wants_help() && loop->is_inside(scope);
      });
      if (found == open_.end()) {
        changed_.wait(lock);
        continue;
      }
      SharedLoop& loop = **found;
      ++loop.helpers;
      lock.unlock();
      take_pieces(loop);
      lock.lock();
      if (--loop.helpers == 0) changed_.notify_all();
    }
  }

  std::size_t most_threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<SharedLoop*> open_;  // Outer ones first.
  std::vector<std::thread> threads_;
  bool dismissed_ = false;
};

}  // namespace

Workers::Workers(unsigned threads) : threads_(threads != 0 ? threads : system::usable_cores()) {}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& work) const {
  if (threads_ == 1 || count <= 1) {
    for (std::size_t index = 0; index < count; ++index) work(index);
    return;
  }
  Crew own(threads_ - 1);
  SharedLoop loop{count, work, std::min<std::size_t>(threads_, count) - 1,
                  loop_at_hand != nullptr ? loop_at_hand->crew : own, loop_at_hand};
  loop.crew.run(loop);
  if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace asset
