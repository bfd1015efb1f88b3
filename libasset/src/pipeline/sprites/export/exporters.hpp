#pragma once

#include <span>
#include <string_view>

#include "pipeline/sprites/export/export_source.hpp"

namespace asset {

/// What a format may lack. Packing turns the first six off, or fails; the others are named
/// in a warning when the atlas has them.
namespace lack {
inline constexpr unsigned rotation = 1U << 0;
inline constexpr unsigned mirroring = 1U << 1;
inline constexpr unsigned premultiplied = 1U << 2;
inline constexpr unsigned webp = 1U << 3;
inline constexpr unsigned clips_across_pages = 1U << 4;
inline constexpr unsigned pieces = 1U << 13;

inline constexpr unsigned markers = 1U << 5;
inline constexpr unsigned boxes_and_points = 1U << 6;
inline constexpr unsigned nine_slices = 1U << 7;
inline constexpr unsigned fonts = 1U << 8;
inline constexpr unsigned mirrored_directions = 1U << 9;
inline constexpr unsigned anchors_by_clip = 1U << 10;  ///< A frame has one anchor for all clips.
inline constexpr unsigned repeats = 1U << 11;

/// The engine filters straight alpha, so colour is bled unless `--alpha` is given.
inline constexpr unsigned premultiplying_on_load = 1U << 12;
/// Of the boxes, it carries only the content of a nine-slice.
inline constexpr unsigned other_boxes_and_points = 1U << 20;
inline constexpr unsigned normal_maps = 1U << 21;
inline constexpr unsigned specular_maps = 1U << 22;
inline constexpr unsigned other_companions = 1U << 23;
}  // namespace lack

/// Whether `--data-file` can name an export's main file, and whether there is one for each page.
enum class DataFiles : std::uint8_t { fixed, one, one_per_page };

struct Exporter {
  std::string_view name;
  std::string_view suffix;  ///< Its main file is named as the atlas, with this.
  ExportedFiles (*write)(const ExportSource& source, Job& job);
  unsigned lacks = 0;
  bool for_each_size = true;  ///< Otherwise the first size's files serve all.
  DataFiles data_files = DataFiles::fixed;
};

[[nodiscard]] std::span<const Exporter> exporters();

/// Warns of each feature that the atlas uses and the format lacks.
void report_lacks(const Exporter& exporter, const ExportSource& source, LogSink& log);

}  // namespace asset
