#pragma once

#include <asset/image/image.hpp>
#include <asset/sprite/frame.hpp>
#include <span>
#include <string>

namespace asset {

/// Returns what is wrong with the ring of one of the frame's pieces, or nothing. Within the frame's
/// bounds, a ring repeats the neighbouring pieces and is transparent elsewhere; blocks keep only
/// the former. A page without pixels is passed over.
[[nodiscard]] std::string ring_fault(const Frame& frame, std::span<const Image> pages,
                                     bool has_blocks);

}  // namespace asset
