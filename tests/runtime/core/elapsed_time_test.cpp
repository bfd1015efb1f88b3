#include <asset/core/elapsed_time.hpp>
#include <chrono>
#include <limits>

#include "support/catch.hpp"

namespace asset::test {
namespace {

static_assert(!std::is_constructible_v<ElapsedTime, float>);
static_assert(!std::is_constructible_v<ElapsedTime, double>);

TEST_CASE("a time step is integer microseconds or any duration, rounded to the nearest") {
  using namespace std::chrono_literals;
  using Seconds = std::chrono::duration<float>;
  const auto us = [](ElapsedTime time) { return time.us; };
  CHECK(us(16'667) == 16'667);
  CHECK(us(16'667U) == 16'667);
  CHECK(us(16ms) == 16'000);
  CHECK(us(-2h) == -7'200'000'000);
  CHECK(us(1499ns) == 1);
  CHECK(us(1501ns) == 2);
  CHECK(us(Seconds(0.016F)) == 16'000);
  CHECK(us(std::chrono::duration<int, std::ratio<1, 60>>(1)) == 16'667);
  CHECK(us(Seconds(std::numeric_limits<float>::quiet_NaN())) == 0);
  CHECK(us(Seconds(std::numeric_limits<float>::infinity())) > INT64_MAX / 2);
  CHECK(us(std::chrono::hours::min()) < INT64_MIN / 2);
}

}  // namespace
}  // namespace asset::test
