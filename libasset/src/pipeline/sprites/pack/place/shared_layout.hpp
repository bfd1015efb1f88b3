#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pipeline/sprites/pack/place/placement.hpp"

namespace asset {

/// One layout for several scales. It is made on a coarse grid whose unit is a whole number of
/// pixels at each scale, so positions and page sizes are in exact proportion, while every size
/// keeps the full padding, border and extrusion.
class SharedLayout {
 public:
  /// Fails when the scales are in no simple ratio, or the settings allow no page in it.
  [[nodiscard]] static Result<SharedLayout> from(const PackSettings& settings);

  /// Sizes are numbered as the scales are.
  [[nodiscard]] Size largest_sprite(std::size_t size) const;

  /// Returns one placement per size. All sizes have the same pieces; `previous` is for the first.
  [[nodiscard]] std::vector<Placement> place(std::span<const Pieces> sizes, PreviousLayout previous,
                                             const PieceSets& together, Job& job) const;

 private:
  SharedLayout(std::vector<std::int32_t> unit_px, std::int32_t extrude, PackSettings in_units,
               const PageRules& rules);

  [[nodiscard]] Size in_units(Size sprite, std::size_t size) const;

  std::vector<std::int32_t> unit_px_;  // By size.
  std::int32_t extrude_;
  PackSettings settings_;  // In units, as the rules are.
  PageRules rules_;
};

}  // namespace asset
