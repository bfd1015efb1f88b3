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

class ThreadPool;

/// One call of `for_each`.
struct SharedLoop {
  std::size_t count;
  const std::function<void(std::size_t)>& work;
  std::size_t max_helpers;
  ThreadPool& pool;
  const SharedLoop* outer;  ///< The enclosing loop, if this one is nested.
  std::size_t helpers = 0;  ///< Guarded by the pool's mutex.
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure{};

  [[nodiscard]] bool wants_help() const { return helpers < max_helpers && next < count && !failed; }
  [[nodiscard]] bool is_inside(const SharedLoop* other) const {
    return outer == other || (outer != nullptr && outer->is_inside(other));
  }
};

thread_local const SharedLoop* current_loop = nullptr;

void run_tasks(SharedLoop& loop) {
  const SharedLoop* before = std::exchange(current_loop, &loop);
  try {
    for (std::size_t index = loop.next++; index < loop.count && !loop.failed; index = loop.next++)
      loop.work(index);
  } catch (...) {
    if (!loop.failed.exchange(true)) loop.failure = std::current_exception();
  }
  current_loop = before;
}

/// The threads of an outermost loop. Nested loops share them.
class ThreadPool {
 public:
  explicit ThreadPool(std::size_t max_threads) : max_threads_(max_threads) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  void run(SharedLoop& loop) {
    std::unique_lock lock(mutex_);
    active_loops_.push_back(&loop);
    spawn(loop.max_helpers);
    lock.unlock();
    changed_.notify_all();
    run_tasks(loop);
    lock.lock();
    std::erase(active_loops_, &loop);
    // Helps only nested loops: other work could keep this thread busy long after its loop is done.
    help_inside(&loop, lock, [&] { return loop.helpers == 0; });
  }

 private:
  void spawn(std::size_t wanted) noexcept {
    try {
      for (; wanted > 0 && threads_.size() < max_threads_; --wanted) {
        threads_.emplace_back([this] {
          std::unique_lock lock(mutex_);
          help_inside(nullptr, lock, [this] { return stopping_; });
        });
      }
    } catch (const std::exception&) {
      max_threads_ = threads_.size();  // Go on with the threads that did start.
    }
  }

  template <class IsDone>
  void help_inside(const SharedLoop* scope, std::unique_lock<std::mutex>& lock, IsDone is_done) {
    while (!is_done()) {
      const auto found = std::find_if(
          active_loops_.begin(), active_loops_.end(),
          [&](const SharedLoop* loop) { return loop->wants_help() && loop->is_inside(scope); });
      if (found == active_loops_.end()) {
        changed_.wait(lock);
        continue;
      }
      SharedLoop& loop = **found;
      ++loop.helpers;
      lock.unlock();
      run_tasks(loop);
      lock.lock();
      if (--loop.helpers == 0) changed_.notify_all();
    }
  }

  std::size_t max_threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<SharedLoop*> active_loops_;  // Outer ones first.
  std::vector<std::thread> threads_;
  bool stopping_ = false;
};

}  // namespace

Workers::Workers(unsigned threads) : threads_(threads != 0 ? threads : system::usable_cores()) {}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& work) const {
  if (threads_ == 1 || count <= 1) {
    for (std::size_t index = 0; index < count; ++index) work(index);
    return;
  }
  ThreadPool own(threads_ - 1);
  SharedLoop loop{count, work, std::min<std::size_t>(threads_, count) - 1,
                  current_loop != nullptr ? current_loop->pool : own, current_loop};
  loop.pool.run(loop);
  if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace asset
