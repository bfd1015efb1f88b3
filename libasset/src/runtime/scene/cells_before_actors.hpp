#pragma once

#include <asset/iso/draw_order.hpp>
#include <span>
#include <vector>

#include "iso/map_data.hpp"

namespace asset {

/// An actor sorts by its highest and nearest ground. That can put it after a neighbouring cell
/// whose centre is nearer than its own, and whose tall tiles must hide it. This lists those cells.
class CellsBeforeActors {
 public:
  struct Entry {
    Point cell;
    Actor actor;
  };

  /// `actors` have their z already.
  void gather(const MapData& map, const DepthSorter& sorter, std::span<const Actor> actors);
  [[nodiscard]] bool empty() const noexcept { return entries_.empty(); }
  [[nodiscard]] std::span<const Entry> at(Point cell) const noexcept;

 private:
  std::vector<Entry> entries_;
};

}  // namespace asset
