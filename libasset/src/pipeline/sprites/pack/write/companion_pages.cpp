#include "pipeline/sprites/pack/write/companion_pages.hpp"

#include <algorithm>

#include "core/try.hpp"
#include "pipeline/picture/pixels/normal_map.hpp"
#include "pipeline/sprites/pack/write/compose.hpp"

namespace asset {
namespace {

// A companion holds data, so it is never premultiplied. Normals continue under transparent texels,
// so that filtering does not bend those at an edge; a glow must not spread like that.
PackSettings companion_settings(std::string_view name, PackSettings settings) {
  settings.alpha = name == normal_map_name ? AlphaMode::bleed : AlphaMode::keep;
  settings.dither = false;
  return settings;
}

Image take_companion(Piece& piece, const std::string& name, const PackSettings& settings) {
  const auto found = piece.companions.find(name);
  const bool is_normal = name == normal_map_name;
  Image map = found != piece.companions.end() ? std::move(found->second)
                                              : absent_companion(name, piece.pixels.size());
  if (!settings.has_format(PageFormat::jpg)) return map;
  // JPEG has no alpha, and the white that it puts behind sprites would glow or tilt.
  if (!is_normal) premultiply(map.pixels());
  for (Rgba& texel : map.pixels()) {
    if (is_normal && texel.a == 0) texel = flat_normal;
    texel.a = 255;
  }
  return map;
}

}  // namespace

Image absent_companion(std::string_view name, Size size) {
  Image map(size);
  if (name == normal_map_name) std::ranges::fill(map.pixels(), flat_normal);
  return map;
}

CompanionPages compose_companions(std::span<Piece> pieces, const Placement& placement,
                                  const PackSettings& settings, const Workers& workers) {
  CompanionPages pages;
  for (const Piece& piece : pieces) {
    for (const auto& companion : piece.companions) pages[companion.first];
  }
  for (auto& [name, images] : pages) {
    std::vector<Piece> maps;
    maps.reserve(pieces.size());
    for (Piece& piece : pieces) maps.push_back({take_companion(piece, name, settings)});
    images = compose_pages(std::move(maps), placement, companion_settings(name, settings), workers);
  }
  return pages;
}

Result<void> add_companion_files(PackedAtlas& atlas, const std::filesystem::path& folder,
                                 const PackSettings& settings, OutputSet& outputs,
                                 std::span<FormatCost> costs, Job& job) {
  std::size_t index = 0;
  for (const auto& [name, images] : atlas.companions) {
    std::vector<std::vector<PageFile>*> files;
    files.reserve(atlas.manifest.pages.size());
    for (Page& page : atlas.manifest.pages) files.push_back(&page.companions[index].files);
    ++index;
    ASSET_TRY(const std::vector<FormatCost> added,
              add_page_files(images, files, name == "emissive" ? TexelKind::color : TexelKind::data,
                             folder, companion_settings(name, settings), outputs, job));
    for (std::size_t i = 0; i < costs.size(); ++i) {
      costs[i].file_bytes += added[i].file_bytes;
      costs[i].texture_bytes += added[i].texture_bytes;
    }
  }
  return {};
}

}  // namespace asset
