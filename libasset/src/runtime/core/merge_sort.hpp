#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace asset {

/// A stable sort in a fraction of the code of `std::sort`. It allocates nothing if `list` has the
/// capacity for twice its items.
template <class Item, class Before>
void merge_sort(std::vector<Item>& list, Before before) {
  const std::size_t count = list.size();
  list.resize(2 * count);
  Item* from = list.data();
  Item* to = from + count;
  for (std::size_t run = 1; run < count; run *= 2) {
    for (std::size_t start = 0; start < count; start += 2 * run) {
      Item* const middle = from + std::min(start + run, count);
      std::merge(from + start, middle, middle, from + std::min(start + 2 * run, count), to + start,
                 before);
    }
    std::swap(from, to);
  }
  if (from != list.data()) std::copy_n(from, count, to);
  list.resize(count);
}

}  // namespace asset
