#include "pipeline/picture/rects/max_rects.hpp"

#include <algorithm>

namespace asset {

CellSizes::CellSizes(std::span<const Size> cells) {
  std::int32_t tallest = 0;
  for (const Size cell : cells) tallest = std::max(tallest, cell.height);
  auto& narrowest = narrowest_up_to_height_;
  narrowest.assign(tallest + 1, INT32_MAX);
  for (const Size cell : cells)
    narrowest[cell.height] = std::min(narrowest[cell.height], cell.width);
  for (std::int32_t height = 1; height <= tallest; ++height)
    narrowest[height] = std::min(narrowest[height], narrowest[height - 1]);
}

MaxRects::MaxRects(Size bin, std::int32_t alignment, const CellSizes& sizes, std::int32_t sliver_px)
    : bin_(bin),
      alignment_(alignment),
      sizes_(&sizes),
      sliver_px_(sliver_px),
      gaps_{{0, 0, bin.width, bin.height}},
      depth_of_column_(bin.width) {}

std::optional<Point> MaxRects::find(Size cell) const {
  constexpr std::int64_t sliver_weight = 8;
  const Gap* gap = nullptr;
  std::int64_t min_depth = INT64_MAX;
  for (const Gap& each : gaps_) {
    if (each.top >= min_depth) break;  // They are in order.
    const std::int32_t spare = each.right - each.left - cell.width;
    if (spare < 0 || each.bottom - each.top < cell.height) continue;
    const std::int64_t depth =
        each.top + (spare < sliver_px_ ? sliver_weight * spare * cell.height / cell.width : 0);
    if (depth < min_depth) {
      min_depth = depth;
      gap = &each;
    }
  }
  if (gap == nullptr) return std::nullopt;
  const std::int32_t left_depth = gap->left == 0 ? INT32_MAX : depth_of_column_[gap->left - 1];
  const std::int32_t right_depth =
      gap->right == bin_.width ? INT32_MAX : depth_of_column_[gap->right];
  const std::int32_t rightmost = (gap->right - cell.width) / alignment_ * alignment_;
  return Point{right_depth > left_depth ? rightmost : gap->left, gap->top};
}

std::int32_t MaxRects::gap_width_for(Size cell) const {
  for (const Gap& gap : gaps_) {
    if (gap.right - gap.left >= cell.width && gap.bottom - gap.top >= cell.height)
      return gap.right - gap.left;
  }
  return 0;
}

bool MaxRects::is_free(const Rect& cell) const {
  const Gap wanted{cell.x, cell.y, cell.right(), cell.bottom()};
  return std::any_of(gaps_.begin(), gaps_.end(), [&](const Gap& gap) { return gap.holds(wanted); });
}

void MaxRects::occupy(const Rect& cell) {
  const auto aligned = [&](std::int32_t edge) {
    return (edge + alignment_ - 1) / alignment_ * alignment_;
  };
  const Gap taken{cell.x, cell.y, aligned(cell.right()), aligned(cell.bottom())};
  for (std::int32_t x = taken.left, end = std::min(taken.right, bin_.width); x < end; ++x) {
    depth_of_column_[x] = std::max(depth_of_column_[x], taken.bottom);
  }
  splits_.clear();
  touching_.clear();
  std::erase_if(gaps_, [&](const Gap& gap) {
    if (gap.bottom < taken.top || gap.top > taken.bottom || gap.right < taken.left ||
        gap.left > taken.right)
      return false;
    const bool overlaps = gap.bottom > taken.top && gap.top < taken.bottom &&
                          gap.right > taken.left && gap.left < taken.right;
    if (overlaps) {
      split(gap, taken);
    } else {
      touching_.push_back(gap);
    }
    return overlaps;
  });
  keep_maximal_splits();
}

void MaxRects::split(const Gap& gap, const Gap& taken) {
  for (const Gap& part : {Gap{gap.left, gap.top, gap.right, taken.top},
                          Gap{gap.left, taken.bottom, gap.right, gap.bottom},
                          Gap{gap.left, gap.top, taken.left, gap.bottom},
                          Gap{taken.right, gap.top, gap.right, gap.bottom}}) {
    const std::int32_t height = part.bottom - part.top;
    if (height > 0 && sizes_->any_fits(part.right - part.left, height)) splits_.push_back(part);
  }
}

// A split touches the taken cell, so only another split or a gap that touches it can hold it.
void MaxRects::keep_maximal_splits() {
  for (std::size_t i = 0; i < splits_.size(); ++i) {
    const Gap part = splits_[i];
    const auto holds_it = [&](const Gap& other) { return other.holds(part); };
    if (std::any_of(touching_.begin(), touching_.end(), holds_it) ||
        std::any_of(splits_.begin() + static_cast<std::ptrdiff_t>(i) + 1, splits_.end(),
                    holds_it)) {
      continue;
    }
    touching_.push_back(part);
    const auto before = [](const Gap& a, const Gap& b) {
      return a.top != b.top     ? a.top < b.top
             : a.left != b.left ? a.left < b.left
                                : a.right < b.right;
    };
    gaps_.insert(std::upper_bound(gaps_.begin(), gaps_.end(), part, before), part);
  }
}

}  // namespace asset
