#include "pipeline/sprites/import/import.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/sprites/import/codes.hpp"
#include "sprite/manifest_fields.hpp"

namespace asset::sprite_import {
namespace {

std::ptrdiff_t visible_pixels(const Image& image) {
  return std::count_if(image.pixels().begin(), image.pixels().end(),
                       [](Rgba pixel) { return pixel.a != 0; });
}

// Returns the number of visible pixels that were cut off.
std::ptrdiff_t cut_to_canvas(ImportedFrame& imported) {
  Frame& frame = imported.frame;
  const Rect covered = rect_at(frame.offset, imported.pixels.size());
  const Rect kept = intersection(covered, rect_at({}, frame.size));
  if (kept == covered && !kept.empty()) return 0;
  const std::ptrdiff_t before = visible_pixels(imported.pixels);
  imported.pixels =
      kept.empty()
          ? Image({1, 1})
          : crop(imported.pixels, rect_at({kept.x - covered.x, kept.y - covered.y}, kept.size()));
  frame.offset = kept.empty() ? Point{} : kept.origin();
  return before - visible_pixels(imported.pixels);
}

}  // namespace

ImportedFrame ImportedFrame::whole(std::string name, Image pixels) {
  return {{.name = std::move(name), .size = pixels.size()}, std::move(pixels)};
}

std::string UniqueNames::claim(std::string name, LogSink& log) {
  int& uses = uses_[name];
  if (++uses == 1) return name;
  while (uses_.contains(concat(name, '~', uses))) ++uses;
  std::string other = concat(name, '~', uses);
  uses_[other] = 1;
  log.warning(
      codes::import_renamed, {},
      concat("another ", noun_, " is named ", in_quotes(name), ", and becomes ", in_quotes(other)));
  return other;
}

Result<void> Import::check_room(std::int64_t frames, std::int64_t pixels) const {
  if (frame_count_ + frames <= limits::frames && decoded_pixels_ + pixels <= max_decoded_pixels)
    return {};
  return Error(codes::over_limit, {},
               concat("the file exceeds the limit of ", limits::frames, " frames, or of ",
                      max_decoded_pixels, " pixels in all"));
}

Result<void> Import::count_pixels(std::int64_t more) {
  ASSET_CHECK(check_room(0, more));
  decoded_pixels_ += more;
  return {};
}

Result<void> Import::count_entries(std::size_t more) {
  entries_ += static_cast<std::int64_t>(more);
  if (!clips_are_full()) return {};
  return Error(codes::over_limit, {},
               concat("the clips and slices exceed the limit of ", max_entries, " entries in all"));
}

Result<FrameId> Import::add_frame(ImportedFrame imported) {
  Frame& frame = imported.frame;
  ASSET_CHECK(checked_image_size(frame.size.width, frame.size.height));
  ASSET_CHECK(check_room(1, imported.pixels.size().area()));
  decoded_pixels_ += imported.pixels.size().area();
  const std::string stated = std::exchange(frame.name, frame_names_.claim(frame.name, log));
  if (frame.name != stated) imported.may_join_by_name = false;
  if (const std::ptrdiff_t lost = cut_to_canvas(imported)) {
    left_out({}, concat("the frame ", in_quotes(frame.name), " loses ", count_of(lost, "pixel"),
                        " outside its canvas of ", frame.size, " px"));
  }
  if (frame.nine_slice) {
    const Insets borders = *frame.nine_slice;
    const std::string fault =
        std::min({borders.left, borders.top, borders.right, borders.bottom}) < 0
            ? "a border is negative"
            : nine_slice_fault(borders, frame.size);
    if (!fault.empty()) {
      left_out({}, concat("the frame ", in_quotes(frame.name), " is no nine-slice: ", fault));
      frame.nine_slice.reset();
    }
  }
  ASSET_CHECK(sink_(std::move(imported)));
  return FrameId{frame_count_++};
}

Result<FrameId> Import::blank_frame() {
  if (!blank_frame_) {
    ASSET_TRY(blank_frame_, add_frame(ImportedFrame::whole("blank", Image({1, 1}))));
  }
  return *blank_frame_;
}

void Import::add_clip(Clip clip) {
  if (clips_are_full()) return;
  std::size_t entries = 0;
  for (const Marker& marker : clip.markers) entries += entries_of_name(marker.name);
  for (const ClipTrack& track : clip.tracks) entries += track.frames.size();
  if (const Result<void> counted = count_entries(entries); !counted)
    return counted.error().write_to(log);
  clip.name = clip_names_.claim(std::move(clip.name), log);
  std::stable_sort(clip.markers.begin(), clip.markers.end(),
                   [](const Marker& a, const Marker& b) { return a.frame < b.frame; });
  art_.clips.push_back(std::move(clip));
}

void Import::left_out(Place place, std::string cause) const {
  log.warning(codes::import_left_out, std::move(place), std::move(cause));
}

Clip clip_of(std::string name, std::vector<ClipFrame> frames, std::uint32_t passes) {
  Clip clip{std::move(name), passes == 1 ? ClipMode::once : ClipMode::loop};
  clip.repeat = passes == 1 ? 0 : std::min<std::uint32_t>(passes, limits::clip_repeats);
  clip.tracks.push_back({std::nullopt, std::move(frames)});
  return clip;
}

std::string name_below(std::string_view folder, std::string_view name) {
  return concat(folder, folder.empty() || name.empty() ? "" : "/", name);
}

std::string_view without_image_extension(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos || dot == 0) return name;
  const std::string extension = lower_ascii(name.substr(dot));
  const bool is_image = has_art_extension(extension) || extension == ".svg" ||
                        extension == ".tif" || extension == ".tiff";
  return is_image ? name.substr(0, dot) : name;
}

}  // namespace asset::sprite_import
