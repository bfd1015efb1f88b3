#pragma once

// What the commands that draw into a file have in common.

#include <asset/sprite/atlas.hpp>
#include <functional>

#include "pipeline/base/job/job.hpp"
#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/picture/animation/animation.hpp"
#include "pipeline/picture/encode/encode_image.hpp"

namespace asset::view {

/// The output file, and the settings of its picture. A web page has neither format.
struct Output {
  std::filesystem::path path;
  std::optional<ImageFileFormat> still;
  std::optional<AnimationFormat> animation;
  std::optional<RectF> crop{};  ///< In map pixels.
  double zoom = 1;
  Rgba background{};  ///< Straight alpha.
};

struct Rendering {
  Bytes file;
  std::string summary;
  JsonObject facts;
  std::optional<std::uint32_t> pixel_crc32{};  ///< Of a streamed PNG, which is slow to decode.
};

/// `reason` completes "--flag does not apply ...".
[[nodiscard]] Error inapplicable_flag(std::string_view flag, std::string_view reason);

/// Fails if the output's format cannot hold a picture of this size.
[[nodiscard]] Result<Size> checked_size(const Output& output, double width, double height);

/// Fills whole rows from `top` down, with straight alpha. Several threads call it at once.
using RowPainter = std::function<Result<void>(std::int32_t top, std::span<Rgba> rows)>;

/// Encodes a still picture, and leaves the summary and facts empty. A PNG is streamed.
[[nodiscard]] Result<Rendering> encode_rows(const Output& output, Size size,
                                            const RowPainter& paint, Job& job);

struct FrameSource {
  Size size;
  std::span<const std::int64_t> times_us;  ///< The start of each frame, then the end of the last.
  std::function<Result<Image>(std::size_t frame)> draw;
  std::string remedy;       ///< For an animation that is too large.
  std::uint32_t plays = 0;  ///< 0 loops forever.
};

/// Encodes an animation, or frame 0 alone as a still picture.
[[nodiscard]] Result<Bytes> encode_frames(const Output& output, const FrameSource& source,
                                          Job& job);

}  // namespace asset::view
