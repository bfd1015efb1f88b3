#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pipeline/sprites/pack/cut/repeats.hpp"

namespace asset {

/// The cuts of one sprite, as a binary tree of rectangles whose leaves are its pieces. Pruning only
/// makes pieces larger, so whatever another sprite borrows from a leaf stays within one leaf.
class CutTree {
 public:
  struct Node {
    Rect rect;
    /// What it costs as one piece, without the price of its quad, in texels.
    std::int64_t cost = 0;
    std::optional<Lender> lender{};        ///< Set if another sprite has these texels.
    std::int32_t first = -1, second = -1;  ///< Its children, which come before it.
  };

  /// The root is last. Each of the `frames` that show the sprite pays for each quad.
  CutTree(std::vector<Node> nodes, std::int64_t frames)
      : nodes_(std::move(nodes)), frames_(frames) {}
  CutTree() = default;

  [[nodiscard]] std::int64_t frames() const { return frames_; }
  /// How many quads all its frames take in the cheapest pruning at this price a quad.
  [[nodiscard]] std::int64_t quads_at(std::int64_t quad_price) const;
  /// The leaves of that pruning.
  [[nodiscard]] std::vector<Node> pieces_at(std::int64_t quad_price) const;

 private:
  struct Pruned {
    std::int64_t cost, pieces;
  };
  Pruned prune(const Node& node, std::int64_t quad_price, std::vector<Node>* pieces) const;

  std::vector<Node> nodes_;
  std::int64_t frames_ = 0;
};

}  // namespace asset
