#include <webp/demux.h>
#include <algorithm>

#include <cstring>
#include <memory>
#include <new>

#include "core/byte_reader.hpp"
#include "core/limits.hpp"
#include "pipeline/picture/decode/decode_animation.hpp"
#include "pipeline/picture/pixels/file_checks.hpp"

namespace asset {

Result<Animation> open_webp(std::span<const std::byte> bytes) {
  if (ByteReader(bytes, 4).little<std::uint32_t>() + std::uint64_t{8} > bytes.size())
    return truncated_picture("WebP", bytes.size());
  const Error damaged(codes::image_damaged, {}, "cannot decode this WebP image");
  const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  const std::shared_ptr<WebPDemuxer> file(WebPDemux(&data), WebPDemuxDelete);
  if (!file) return damaged;
  const auto field = [&](WebPFormatFeature which) { return WebPDemuxGetI(file.get(), which); };
  ASSET_TRY(const Size size,
            checked_image_size(field(WEBP_FF_CANVAS_WIDTH), field(WEBP_FF_CANVAS_HEIGHT)));
  Animation animation{size, field(WEBP_FF_FRAME_COUNT), field(WEBP_FF_LOOP_COUNT)};
  if (animation.frame_count == 0) return damaged;
  const bool is_animated = (field(WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG) != 0;
  animation.next_frame = [=, decoder = std::shared_ptr<WebPAnimDecoder>(),
                          end_ms = 0]() mutable -> Result<AnimationFrame> {
    AnimationFrame frame{Image(size)};
    const std::span out = std::as_writable_bytes(frame.pixels.pixels());
    if (!is_animated) {
      // This needs no second canvas, and tells a lack of memory from damage.
      WebPDecoderConfig config;
      if (WebPInitDecoderConfig(&config) == 0) return damaged;
      config.output.colorspace = MODE_RGBA;
      config.output.is_external_memory = 1;
      config.output.u.RGBA = {reinterpret_cast<std::uint8_t*>(out.data()), 4 * size.width,
                              out.size()};
      const VP8StatusCode status = WebPDecode(data.bytes, data.size, &config);
      if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
      if (status != VP8_STATUS_OK) return damaged;
      return frame;
    }
    if (!decoder) decoder.reset(WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    const std::int64_t start_ms = end_ms;
    std::uint8_t* canvas = nullptr;
    if (WebPAnimDecoderGetNext(decoder.get(), &canvas, &end_ms) == 0) return damaged;
    std::memcpy(out.data(), canvas, out.size());
    frame.duration_us =
        std::clamp<std::int64_t>((end_ms - start_ms) * 1000, 0, limits::frame_duration_us);
    return frame;
  };
  return animation;
}

}  // namespace asset
