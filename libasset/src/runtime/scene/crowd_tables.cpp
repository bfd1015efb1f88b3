#include "scene/crowd_tables.hpp"

#include "core/try.hpp"

namespace asset {

Result<std::uint32_t> CrowdClips::Tables::add_pass(const Clip& clip, const Passes& passes,
                                                   std::uint32_t pass) {
  const auto first = static_cast<std::uint32_t>(steps.size());
  for (std::uint32_t step = 0; step <= passes.last_step(); ++step) {
    const Surface surface = surface_of(atlas, pages, passes.frame(pass, step).frame);
    if (!lies_on_texture(surface))
      return fault_of_surface(surface.texture, surface.texels, surface.frame);
    const Frame& frame = atlas.frame(surface.frame);
    steps.push_back({ClipQuad::of(surface, anchor_of(frame, &clip)), surface.frame,
                     surface.texels.empty() ? CrowdStep::no_texels : frame.page,
                     passes.duration_us(pass, step)});
  }
  return first;
}

Result<void> CrowdClips::Tables::add_clip(const Clip& clip) {
  first_track_of_clip.push_back(static_cast<std::uint32_t>(tracks.size()));
  for (std::size_t track = 0; track < clip.tracks.size(); ++track) {
    const Passes passes(clip, track);
    ASSET_TRY(const std::uint32_t even, add_pass(clip, passes, 0));
    const bool turns = passes.index(0, 0) != passes.index(1, 0);
    ASSET_TRY(const std::uint32_t odd, turns ? add_pass(clip, passes, 1) : even);
    tracks.push_back({passes, !clip.markers.empty()});
    first_step_of_track.push_back({even, odd});
  }
  return {};
}

Result<CrowdClips> CrowdClips::create(const Atlas& atlas, std::span<const Texture> pages) {
  auto tables = std::make_shared<Tables>();
  tables->atlas = atlas;
  tables->pages.assign(pages.begin(), pages.end());
  for (const Clip& clip : atlas.clips()) ASSET_CHECK(tables->add_clip(clip));
  CrowdClips clips;
  clips.tables_ = std::move(tables);
  return clips;
}

}  // namespace asset
