#pragma once

#include <asset/draw/draw_list.hpp>
#include <span>
#include <vector>

#include "draw/requests.hpp"

namespace asset {

/// One layer of a finished frame. It points to no request, so it stays valid while the next frame
/// is recorded.
class LayerBatches {
 public:
  /// Replaces the batches with those of `layer` taken in `order`. They point into `states`.
  void build(const LayerRequests& layer, std::span<const std::uint32_t> order,
             std::span<const Material> materials, std::span<const DrawState> states);
  [[nodiscard]] std::span<const Batch> batches() const noexcept { return batches_; }

 private:
  std::vector<Batch> batches_;
  std::vector<Command> commands_;
  std::vector<std::uint32_t> indices_;  // Never shrinks, so that it is not cleared each frame.
};

}  // namespace asset
