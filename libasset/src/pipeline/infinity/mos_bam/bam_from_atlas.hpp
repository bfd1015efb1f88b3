#pragma once

#include "pipeline/infinity/mos_bam/atlas_cycles.hpp"
#include "pipeline/infinity/mos_bam/write_mos_bam.hpp"

namespace asset {

/// Returns a name such as `cycle_7`. A clip of this name, in any folder, becomes that cycle again.
[[nodiscard]] std::string clip_name_of_cycle(std::size_t cycle);

/// Adds an atlas as a BAM, with anchors as centres.
///
/// A clip gives one cycle per direction, clockwise from south. A clip that is named as by
/// `clip_name_of_cycle` starts at that cycle, and the cycles between are empty, as are those up to
/// the last of `encoding.palette_from`. The other clips follow in the natural order of their names,
/// and the frames of no clip make a last cycle.
///
/// With `frames_per_second`, frames are repeated so that they last their time at that rate. Without
/// it, a clip that would play too fast gets a warning.
[[nodiscard]] Result<Converted> add_bam_from_atlas(const Manifest& atlas,
                                                   const FramePixels& pixels_of,
                                                   std::optional<double> frames_per_second,
                                                   const MosBamEncoding& encoding,
                                                   const Destination& output);

}  // namespace asset
