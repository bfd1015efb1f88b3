#include "core/merge_sort.hpp"

#include <random>

#include "support/catch.hpp"

namespace asset::test {
namespace {

TEST_CASE("merge_sort agrees with std::stable_sort at every length, within the capacity") {
  using KeyAndPlace = std::pair<std::uint32_t, std::size_t>;
  const auto by_key = [](const KeyAndPlace& a, const KeyAndPlace& b) { return a.first < b.first; };
  std::mt19937 random(1);
  for (std::size_t count = 0; count <= 130; ++count) {
    std::vector<KeyAndPlace> list;
    list.reserve(2 * count);
    for (std::size_t place = 0; place < count; ++place) list.emplace_back(random() % 10, place);
    std::vector<KeyAndPlace> expected = list;
    std::stable_sort(expected.begin(), expected.end(), by_key);
    const KeyAndPlace* const memory = list.data();
    merge_sort(list, by_key);
    CHECK(list == expected);
    CHECK(list.data() == memory);
  }
}

}  // namespace
}  // namespace asset::test
