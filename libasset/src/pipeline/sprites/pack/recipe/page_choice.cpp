#include "pipeline/sprites/pack/recipe/page_choice.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"

namespace asset {
namespace {

// Godot draws BC1 without its alpha in some renderers, and takes mipmaps only down to 1 x 1.
constexpr PageFormat godot_block_formats[] = {PageFormat::bc3, PageFormat::bc7, PageFormat::astc,
                                              PageFormat::astc8x8};

// Names what the engine cannot read; empty if it can. Phaser and libGDX read only KTX 1, and PixiJS
// reads KTX2 only with Basis Universal or uncompressed texels.
std::string unreadable_pages(const Exporter& exporter, PageFormat format, std::int32_t mipmaps) {
  if (exporter.name == "cpp" || exporter.name == "bam") return {};  // They name no pages.
  if (format == PageFormat::webp && (exporter.lacks & lack::webp) != 0) return "WebP pages";
  if (!block_format_of(format)) return {};
  if (exporter.name != "godot") return "these KTX2 pages";
  if (std::ranges::count(godot_block_formats, format) == 0)
    return concat(to_string(format), " pages");
  return mipmaps > 0 ? "KTX2 pages with these mipmaps" : "";
}

}  // namespace

Result<std::size_t> choose_page_format(const Exporter& exporter,
                                       std::span<const PageFormat> formats, std::int32_t mipmaps) {
  for (std::size_t i = 0; i < formats.size(); ++i) {
    if (unreadable_pages(exporter, formats[i], mipmaps).empty()) return i;
  }
  return Error(
      codes::settings_conflict, {},
      concat(exporter.name, " cannot read ", unreadable_pages(exporter, formats.front(), mipmaps)),
      concat("add a format that it reads, as in --format ", to_string(formats.front()), ",png"));
}

bool gives_godot_blocks(const PackSettings& settings) {
  return std::ranges::any_of(settings.exports, [&](const Exporter* exporter) {
    const auto chosen = choose_page_format(*exporter, settings.formats, settings.mipmaps);
    return exporter->name == "godot" && chosen && block_format_of(settings.formats[*chosen]);
  });
}

}  // namespace asset
