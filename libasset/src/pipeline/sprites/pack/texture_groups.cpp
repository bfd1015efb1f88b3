#include "pipeline/sprites/pack/texture_groups.hpp"

#include <algorithm>
#include <set>

#include "core/try.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/export/exporters.hpp"
#include "pipeline/sprites/pack/write/companion_pages.hpp"

namespace asset {
namespace {

// Returns the clips that show only frames of `group`, with their positions there as ids.
std::vector<Clip> clips_in_group(std::span<const Clip> clips, std::span<const std::size_t> group) {
  std::vector<Clip> within;
  for (Clip clip : clips) {
    bool is_within = true;
    for (ClipTrack& track : clip.tracks) {
      for (ClipFrame& entry : track.frames) {
        const auto id = static_cast<std::size_t>(entry.frame);
        const auto found = std::ranges::lower_bound(group, id);
        is_within = is_within && found != group.end() && *found == id;
        entry.frame = FrameId{static_cast<std::uint32_t>(found - group.begin())};
      }
    }
    if (is_within) within.push_back(std::move(clip));
  }
  return within;
}

// Every page of an atlas has every companion, also if no sprite of its group has that map.
void give_companions(std::span<SourceSprite> group, const std::set<std::string>& names) {
  SourceSprite& first = group.front();
  for (const std::string& name : names)
    first.companions.try_emplace(name, absent_companion(name, first.pixels.size()));
}

void append_group(PackedAtlas part, std::span<const std::size_t> group, PackedAtlas& whole) {
  Manifest& manifest = whole.manifest;
  for (std::size_t i = 0; i < group.size(); ++i) {
    Frame& frame = manifest.frames[group[i]] = std::move(part.manifest.frames[i]);
    frame.page += static_cast<std::uint32_t>(manifest.pages.size());
  }
  std::ranges::move(part.manifest.pages, std::back_inserter(manifest.pages));
  std::ranges::move(part.pages, std::back_inserter(whole.pages));
  for (auto& [name, pages] : part.companions)
    std::ranges::move(pages, std::back_inserter(whole.companions[name]));
  manifest.premultiplied = part.manifest.premultiplied;
  manifest.scale = part.manifest.scale;
  whole.distinct_sprites += part.distinct_sprites;
  whole.area_bound += part.area_bound;
}

}  // namespace

std::vector<GdxTraits> libgdx_traits(const PackRecipe& recipe,
                                     std::span<const SourceSprite> sprites) {
  std::vector<GdxTraits> all;
  all.reserve(sprites.size());
  for (const SourceSprite& sprite : sprites) {
    const SourceSettings& settings = recipe.inputs[sprite.input].settings;
    GdxTraits& traits = all.emplace_back(sprite.libgdx);
    GdxTexture& texture = traits.texture;
    traits.indexes = settings.indexes.value_or(traits.indexes);
    texture.wrap = settings.texture_wrap.value_or(texture.wrap);
    texture.format = settings.texture_format.value_or(texture.format);
    if (!settings.texture_filters) continue;
    texture.min_filter = settings.texture_filters->front();
    texture.mag_filter = settings.texture_filters->back();
  }
  return all;
}

bool needs_texture_groups(std::span<const GdxTraits> traits, const PackSettings& settings) {
  const auto is_libgdx = [](const Exporter* each) { return each->name.starts_with("libgdx"); };
  const auto differs = [&](const GdxTraits& each) { return each.texture != traits[0].texture; };
  return std::ranges::any_of(settings.exports, is_libgdx) && std::ranges::any_of(traits, differs);
}

Result<PackedAtlas> pack_texture_groups(std::vector<SourceSprite> sprites, std::vector<Clip> clips,
                                        std::span<const GdxTraits> traits,
                                        const PackSettings& settings, Job& job) {
  if (settings.keep_layout) {
    job.log.warning(codes::setting_set_aside, {},
                    "--keep-layout is set aside, since the pages differ in their texture settings");
  }
  std::vector<GdxTexture> textures;
  for (const GdxTraits& each : traits) {
    if (std::ranges::count(textures, each.texture) == 0) textures.push_back(each.texture);
  }
  std::set<std::string> companions;
  for (const SourceSprite& sprite : sprites) {
    for (const auto& companion : sprite.companions) companions.insert(companion.first);
  }
  PackedAtlas whole;
  whole.manifest.frames.resize(sprites.size());
  for (const GdxTexture& texture : textures) {
    std::vector<std::size_t> group;
    std::vector<SourceSprite> members;
    for (std::size_t id = 0; id < traits.size(); ++id) {
      if (traits[id].texture != texture) continue;
      group.push_back(id);
      members.push_back(std::move(sprites[id]));
    }
    give_companions(members, companions);
    PackSettings own = settings;
    own.more_scales.clear();
    // A gap at the edge of a page that repeats would be a seam.
    if (texture.wrap != 0) own.border = own.extrude = 0;
    ASSET_TRY(PackedAtlas part,
              pack_sprites(std::move(members), clips_in_group(clips, group), own, job));
    append_group(std::move(part), group, whole);
  }
  whole.manifest.clips = std::move(clips);
  return whole;
}

}  // namespace asset
