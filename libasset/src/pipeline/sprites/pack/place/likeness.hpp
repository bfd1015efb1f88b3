#pragma once

// Sprites that share runs of pixels deflate better when they lie on the same rows of a page.

#include <cstdint>
#include <span>
#include <vector>

#include "pipeline/base/job/workers.hpp"
#include "pipeline/sprites/pack/place/merge.hpp"

namespace asset {

/// A sample of the features of each piece. A feature is a run of four pixels with its row.
class Likeness {
 public:
  /// Has no features, so it prefers no order.
  explicit Likeness(std::size_t piece_count) : starts_(piece_count + 1) {}
  Likeness(std::span<const Piece> pieces, const Workers& workers);

  /// Reorders pieces so that each follows the one most similar to it. The first stays first.
  void chain(std::span<std::uint32_t> pieces) const;

  struct OnRow {
    std::int32_t top;
    std::uint32_t piece;
  };
  /// Returns the fraction of all features that repeat within a row of this page.
  [[nodiscard]] double repeated_share(std::vector<OnRow> page) const;

 private:
  [[nodiscard]] std::span<const std::uint32_t> shared_by(std::uint32_t piece) const {
    return std::span(shared_).subspan(starts_[piece], starts_[piece + 1] - starts_[piece]);
  }

  // Only features of two or more pieces are kept, numbered from 0.
  std::vector<std::uint32_t> shared_;
  std::vector<std::size_t> starts_;
  std::uint32_t distinct_shared_ = 0;
  std::size_t sampled_ = 0;
};

}  // namespace asset
