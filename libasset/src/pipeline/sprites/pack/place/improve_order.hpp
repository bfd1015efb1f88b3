#pragma once

#include "pipeline/sprites/pack/place/page_filler.hpp"

namespace asset {

/// Looks for an order of `items` that fills a page better, by small changes, until about
/// `placements` items have been placed. Fails as `fit_all` does.
[[nodiscard]] std::optional<FilledPage> improve_order(const PageFiller& filler,
                                                      std::span<const std::uint32_t> items,
                                                      PageTrial trial, std::size_t placements);

}  // namespace asset
