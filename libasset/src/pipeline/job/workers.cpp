#include "pipeline/job/workers.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "pipeline/output/system.hpp"

namespace asset {
namespace {

thread_local bool is_working = false;

}  // namespace

Workers::Workers(unsigned threads) : threads_(threads != 0 ? threads : system::usable_cores()) {}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& work) const {
  if (is_working || threads_ == 1 || count <= 1) {
    for (std::size_t index = 0; index < count; ++index) work(index);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto drain = [&] {
    is_working = true;
    try {
      for (std::size_t index = next++; index < count && !failed; index = next++) work(index);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
    is_working = false;
  };
  const std::size_t wanted = std::min<std::size_t>(threads_, count) - 1;
  std::vector<std::thread> others;
  others.reserve(wanted);
  try {
    while (others.size() < wanted) others.emplace_back(drain);
  } catch (const std::system_error&) {
    // The threads that did start share the work.
  }
  drain();
  for (std::thread& other : others) other.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace asset
