#pragma once

#include <cstddef>
#include <functional>

namespace asset {

/// Runs independent tasks on several threads. Results must not depend on which thread runs a task.
class Workers {
 public:
  /// 0 uses every core.
  explicit Workers(unsigned threads);

  [[nodiscard]] unsigned threads() const { return threads_; }

  /// Calls `work` once with each index below `count`, starting them in rising order, and returns
  /// when all are done. Rethrows the first exception. A nested call shares the threads of the
  /// outermost call, and idle ones help with it.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const;

 private:
  unsigned threads_;
};

}  // namespace asset
