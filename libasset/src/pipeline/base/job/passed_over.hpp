#pragma once

#include "pipeline/base/job/job.hpp"

namespace asset {

/// Names the files that folder searches found and the run did not read: a picture, map or game file
/// in a warning, unless a namesake was used, and any other in a note. Each is named only once.
void report_passed_over(Job& job);

/// Returns "search map" for `AR0100SR.BMP`, and likewise for the other bitmaps of an Infinity
/// Engine area. Returns nothing for any other file name.
[[nodiscard]] std::string_view area_bitmap_noun(std::string_view file_name);
/// The length of `SR.BMP` and the like, which follow the area's name.
inline constexpr std::size_t area_bitmap_ending_length = 6;

}  // namespace asset
