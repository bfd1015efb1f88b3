#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pipeline/picture/rects/max_rects.hpp"
#include "pipeline/sprites/pack/place/page_filler.hpp"

namespace asset {

/// The groups that have no page yet, in order. A segment tree of their smallest sizes finds the
/// next one that may fit, so that filling a page does not visit them all.
class WaitingGroups {
 public:
  /// Requires groups in the order of their first items.
  WaitingGroups(std::vector<ItemGroup> groups, const PageFiller& filler);

  [[nodiscard]] const ItemGroup& operator[](std::size_t group) const { return groups_[group]; }
  [[nodiscard]] std::int64_t area_of(std::size_t group) const {
    return tree_[leaves_ + group].area;
  }
  [[nodiscard]] std::int64_t total_area() const { return total_area_; }

  /// Returns the first group at or after `from`.
  [[nodiscard]] std::optional<std::size_t> next(std::size_t from) const;
  /// Returns the first group at or after `from` that has at most `max_area`, and whose first item
  /// fits into `space`.
  [[nodiscard]] std::optional<std::size_t> find(std::size_t from, std::int64_t max_area,
                                                const MaxRects& space) const;
  /// Returns copies of the groups that are not on `page`. Takes time in proportion to those.
  [[nodiscard]] std::vector<ItemGroup> without(const FilledPage& page) const;
  void remove(const FilledPage& page);

 private:
  /// Lower bounds for all groups below a node. The defaults mean that there is no group.
  struct Smallest {
    std::int64_t area = INT64_MAX;
    Size first_cell{INT32_MAX, INT32_MAX};
    Size turned_first_cell{INT32_MAX, INT32_MAX};
  };

  void update(std::size_t node);
  template <class Accepts>
  [[nodiscard]] std::optional<std::size_t> find_leaf(std::size_t from, Accepts accepts) const;

  std::vector<ItemGroup> groups_;
  std::size_t leaves_;
  std::vector<Smallest> tree_;  // Node i has the children 2i and 2i + 1.
  std::int64_t total_area_ = 0;
};

}  // namespace asset
