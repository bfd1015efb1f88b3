#include "preview/pictures/rendering.hpp"

#include <asset/core/codes.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/picture/png/png_encode.hpp"

namespace asset::view {

Error inapplicable_flag(std::string_view flag, std::string_view reason) {
  return {codes::usage, {}, concat(flag, " does not apply ", reason), "leave it out"};
}

Result<Size> checked_size(const Output& output, double width, double height) {
  const auto size =
      checked_picture_size(output.still.value_or(ImageFileFormat::png), width, height);
  return size ? size : size.error().in_file(to_utf8(output.path));
}

Result<Rendering> encode_rows(const Output& output, Size size, const RowPainter& paint, Job& job) {
  if (output.still != ImageFileFormat::png) {
    Image whole(size);
    ASSET_CHECK(paint(0, whole.pixels()));
    ASSET_TRY(Bytes file, encode_image_file(whole, *output.still, job.workers));
    return Rendering{std::move(file)};
  }
  std::mutex failing;
  Result<void> painted;
  const auto fill = [&](std::int32_t top, std::span<Rgba> rows) {
    Result<void> result = paint(top, rows);
    if (result) return;
    std::fill(rows.begin(), rows.end(), Rgba{});
    const std::scoped_lock lock(failing);
    painted = std::move(result);
  };
  const RowSource source{.size = size, .fill = fill, .each_row_once = true};
  std::vector<EncodedPng> files = encode_pngs({&source, 1}, Effort::normal, job);
  ASSET_CHECK(painted);
  return Rendering{.file = std::move(files[0].bytes), .pixel_crc32 = files[0].pixel_crc32};
}

Result<Bytes> encode_frames(const Output& output, const FrameSource& source, Job& job) {
  if (output.still) {
    ASSET_TRY(const Image picture, source.draw(0));
    return encode_image_file(picture, *output.still, job.workers);
  }
  const std::int64_t frames = std::ssize(source.times_us) - 1;
  if (frames > limits::frames || frames * source.size.area() > limits::image_pixels) {
    return Error(codes::over_limit, {to_utf8(output.path)},
                 concat("the animation would have ", frames, " frames of ", source.size,
                        " px, but may have ", limits::frames, " frames and ", limits::image_pixels,
                        " pixels in all"),
                 source.remedy);
  }
  const auto encoder = make_animation_encoder(*output.animation, source.size, job.workers);
  if (!encoder) return encoder.error().in_file(to_utf8(output.path));
  job.progress.begin("drawing", frames);
  for (std::int64_t i = 0; i < frames; ++i) {
    ASSET_TRY(Image frame, source.draw(i));
    (*encoder)->add(std::move(frame), source.times_us[i + 1] - source.times_us[i]);
    job.progress.step();
  }
  return (*encoder)->finish(source.plays);
}

}  // namespace asset::view
