#include "pipeline/base/job/workers.hpp"

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "pipeline/base/job/pool.hpp"
#include "support/catch.hpp"
#include "support/rendezvous.hpp"

namespace asset::test {
namespace {

TEST_CASE("workers run each index once, and pass an exception on") {
  std::vector<int> runs(1000);
  Workers(7).for_each(runs.size(), [&](std::size_t i) { ++runs[i]; });
  CHECK(runs == std::vector(1000, 1));
  CHECK_THROWS_AS(Workers(3).for_each(9, [](std::size_t) { throw std::bad_alloc(); }),
                  std::bad_alloc);
}

TEST_CASE("loops inside loops run each index once, on no more threads than the outermost has") {
  const Workers workers(4);
  std::vector<int> runs(1000);
  std::mutex mutex;
  std::set<std::thread::id> threads;
  workers.for_each(10, [&](std::size_t a) {
    workers.for_each(10, [&](std::size_t b) {
      Workers(9).for_each(10, [&](std::size_t c) {
        ++runs[100 * a + 10 * b + c];
        const std::lock_guard lock(mutex);
        threads.insert(std::this_thread::get_id());
      });
    });
  });
  CHECK(runs == std::vector(1000, 1));
  CHECK(threads.size() <= 4);
  const auto fail_inside = [&](std::size_t) {
    workers.for_each(5, [](std::size_t) { throw std::bad_alloc(); });
  };
  CHECK_THROWS_AS(workers.for_each(5, fail_inside), std::bad_alloc);
}

TEST_CASE("threads without work help a loop inside another") {
  const Workers workers(4);
  Rendezvous all_here(4);
  std::atomic<int> passed = 0;
  workers.for_each(2, [&](std::size_t outer) {
    workers.for_each(outer == 0 ? 4 : 0, [&](std::size_t) {
      all_here.arrive_and_wait();
      ++passed;
    });
  });
  CHECK(passed == 4);
}

TEST_CASE("a pool makes a thing only when all others are lent") {
  Pool<int> pool;
  int made = 0;
  const auto make = [&] { return std::make_unique<int>(++made); };
  const auto value = [](int thing) { return thing; };
  CHECK(pool.lend(make, value) == 1);
  CHECK(pool.lend(make, [&](int first) { return 10 * first + pool.lend(make, value); }) == 12);
  CHECK(pool.lend(make, value) == 1);
  CHECK(made == 2);
}

}  // namespace
}  // namespace asset::test
