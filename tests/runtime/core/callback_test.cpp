#include <array>
#include <asset/core/callback.hpp>
#include <memory>

#include "support/allocations.hpp"
#include "support/catch.hpp"

namespace asset::test {
namespace {

using Increment = Callback<int&>;

void add_one(int& number) { ++number; }

int after_two_calls(const Increment& increment) {
  int number = 0;
  increment(number);
  increment(number);
  return number;
}

TEST_CASE("a callback takes a plain function, and a null pointer is none") {
  CHECK(after_two_calls(add_one) == 2);
  CHECK(after_two_calls(&add_one) == 2);
  CHECK_FALSE(Increment(static_cast<void (*)(int&)>(nullptr)));
  CHECK_FALSE(Increment());
}

TEST_CASE("a mutable lambda keeps its state between calls") {
  auto named = [step = 0](int& number) mutable { number += ++step; };
  CHECK(after_two_calls(named) == 1 + 2);
  CHECK(after_two_calls(named) == 3 + 4);
  CHECK(after_two_calls([step = 0](int& number) mutable { number += ++step; }) == 1 + 2);
}

TEST_CASE("a stored callback keeps a temporary alive, and so do its copies") {
  const auto adding = [](int step) -> Increment { return [step](int& number) { number += step; }; };
  const Increment three = adding(3);
  const Increment four = adding(4);
  CHECK(after_two_calls(three) == 6);
  CHECK(after_two_calls(four) == 8);

  auto step = std::make_shared<int>(5);
  const std::weak_ptr<int> watched = step;
  Increment copy;
  {
    const Increment owner = [step = std::move(step)](int& number) { number += *step; };
    copy = owner;
  }
  CHECK(after_two_calls(copy) == 10);
  copy = {};
  CHECK(watched.expired());
}

TEST_CASE("a callback allocates nothing for sixteen captures, and still takes more") {
  const std::array<std::intptr_t, 16> fitting{7};
  int total = 0;
  CHECK(allocations_in([&] {
          total = after_two_calls([fitting](int& n) { n += static_cast<int>(fitting[0]); });
        }) == 0);
  CHECK(total == 14);
  const std::array<int, 99> large{8};
  CHECK(after_two_calls([large](int& number) { number += large[0]; }) == 16);
}

}  // namespace
}  // namespace asset::test
