#pragma once

#include <functional>

#include "pipeline/infinity/mos_bam/write_mos_bam.hpp"
#include "sprite/manifest.hpp"

namespace asset {

/// A frame on its untrimmed canvas, with straight alpha.
using FramePixels = std::function<Image(const Frame& frame)>;

/// Returns a name such as `cycle_7`. A clip of this name, in any folder, becomes that cycle again.
[[nodiscard]] std::string clip_name_of_cycle(std::size_t cycle);

/// Adds an atlas as a BAM, with anchors as centres.
///
/// Frames and clips are in the natural order of their names. A clip gives one cycle a direction,
/// clockwise from south as the games count, and with a reverse or a ping-pong spelt out. Frames of
/// no clip make a last cycle. But when every clip is named as by `clip_name_of_cycle`, each has
/// that number, and the other cycles, up to the last of `encoding.palette_from`, are empty.
///
/// With `frames_per_second`, frames are repeated so that they last their time at that rate.
[[nodiscard]] Result<Converted> add_bam_from_atlas(const Manifest& atlas,
                                                   const FramePixels& pixels_of,
                                                   std::optional<double> frames_per_second,
                                                   const MosBamEncoding& encoding,
                                                   const Destination& output);

}  // namespace asset
