#include "sprite/atlas_storage.hpp"

namespace asset {
namespace {

std::uint32_t clip_name_hash(std::string_view name) {
  std::uint32_t fnv1a = 2166136261;
  for (const char byte : name) fnv1a = (fnv1a ^ static_cast<unsigned char>(byte)) * 16777619;
  return fnv1a % 0xFFFFFF + 1;
}

BakedFrame bake_frame(const ClipFrame& entry, const Clip& clip, const Manifest& manifest) {
  BakedFrame baked{.id = entry.frame, .duration_us = static_cast<std::uint32_t>(entry.duration_us)};
  // The checker of machines plays clips that have no art.
  if (static_cast<std::size_t>(entry.frame) >= manifest.frames.size()) return baked;
  const Frame& frame = manifest.frames[static_cast<std::size_t>(entry.frame)];
  baked.corners = corners_at(frame, frame.rect.size(), Vec2{} - anchor_of(frame, &clip));
  if (frame.rect.empty() || !frame.pieces.empty() || frame.page >= manifest.pages.size())
    return baked;
  baked.uv_box = uv_box_of(frame.rect, manifest.pages[frame.page].size);
  baked.page = frame.page;
  return baked;
}

}  // namespace

AtlasStorage::AtlasStorage(Manifest&& checked) : manifest(std::move(checked)) {
  for (std::size_t i = 0; i < manifest.frames.size(); ++i) {
    if (manifest.frames[i].pieces.empty()) continue;
    if (piece_geometries.empty())
      piece_geometries = std::vector<PieceGeometry>(manifest.frames.size());
    piece_geometries[i] = make_piece_geometry(manifest.frames[i], manifest.pages);
  }
  baked_frames.reserve(manifest.frames.size());
  for (const Clip& clip : manifest.clips) {
    clip_name_hashes.push_back(clip_name_hash(clip.name));
    first_track_of_clip.push_back(static_cast<std::uint32_t>(passes_of_track.size()));
    for (std::size_t track = 0; track < clip.tracks.size(); ++track) {
      const Passes& passes = passes_of_track.emplace_back(clip, track);
      const auto bake_pass = [&](std::uint32_t pass) {
        const auto first = static_cast<std::uint32_t>(baked_frames.size());
        for (std::uint32_t step = 0; step < clip.tracks[track].frames.size(); ++step)
          baked_frames.push_back(bake_frame(passes.frame(pass, step), clip, manifest));
        return first;
      };
      const std::uint32_t even = bake_pass(0);
      const bool alternates = passes.index(0, 0) != passes.index(1, 0);
      first_frame_of_track.push_back({even, alternates ? bake_pass(1) : even});
    }
  }
}

}  // namespace asset
