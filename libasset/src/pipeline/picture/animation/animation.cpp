#include "pipeline/picture/animation/animation.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/text.hpp"
#include "pipeline/picture/animation/apng_encode.hpp"
#include "pipeline/picture/animation/gif_encode.hpp"

namespace asset {

std::optional<AnimationFormat> animation_format(std::string_view extension) {
  if (extension == ".apng") return AnimationFormat::apng;
  if (extension == ".gif") return AnimationFormat::gif;
  return std::nullopt;
}

Result<std::unique_ptr<AnimationEncoder>> make_animation_encoder(AnimationFormat format, Size size,
                                                                 const Workers& workers) {
  using Encoder = std::unique_ptr<AnimationEncoder>;
  if (format == AnimationFormat::apng) return Encoder(std::make_unique<ApngEncoder>(workers));
  if (size.width > GifEncoder::max_side_px || size.height > GifEncoder::max_side_px) {
    return Error(codes::over_limit, {},
                 concat("the picture would be ", size, " px, but a GIF may have ",
                        GifEncoder::max_side_px, " px a side"),
                 "draw it smaller, or write an .apng");
  }
  return Encoder(std::make_unique<GifEncoder>(size));
}

}  // namespace asset
