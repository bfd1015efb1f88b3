#pragma once

#include <cstddef>
#include <functional>

namespace asset {

/// Spreads independent pieces of work over threads. Results must not depend on which runs which.
class Workers {
 public:
  /// 0 takes every core.
  explicit Workers(unsigned threads);

  [[nodiscard]] unsigned threads() const { return threads_; }

  /// Calls `work` once with each index below `count`, starting them in rising order, and returns
  /// when all are done. Rethrows the first exception. A call from inside `work` starts no more
  /// threads than the outermost may have, and is helped by those that have run out of work.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const;

 private:
  unsigned threads_;
};

}  // namespace asset
