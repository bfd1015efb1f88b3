#pragma once

#include "pipeline/base/job/job.hpp"

namespace asset {

/// Names the files that folder searches found and the run did not read: a picture, map or game file
/// in a warning, unless a namesake was used, and any other in a note. Each is named only once.
void report_passed_over(Job& job);

/// Whether the extension is that of any picture format, also of one that the tools cannot read.
[[nodiscard]] bool has_picture_extension(const std::filesystem::path& file);

/// Returns "search map" for `AR0100SR.BMP`, and likewise for the other bitmaps of an Infinity
/// Engine area; and nothing for any other file. `is_area` gets a name in lower case, and decides
/// for names such as `KNIGHT.BMP`.
[[nodiscard]] std::string_view area_bitmap_noun(
    const std::filesystem::path& file, const std::function<bool(const std::string&)>& is_area);

}  // namespace asset
