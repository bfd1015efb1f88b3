#include "pipeline/picture/encode/webp.hpp"

#include <webp/encode.h>
#include <algorithm>

#include <memory>
#include <new>

#include "core/text.hpp"
#include "pipeline/picture/encode/codes.hpp"

namespace asset {

Result<Bytes> encode_webp(const Image& image, int quality, Effort effort, bool keeps_hidden_color) {
  WebPConfig config;
  WebPPicture picture;
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0)
    return Error(codes::webp_failed, {}, "this libwebp is not the one that the tool was built for");
  if (quality == 100) {
    WebPConfigLosslessPreset(&config, effort == Effort::fast     ? 0
                                      : effort == Effort::normal ? 6
                                                                 : 8);
    config.exact = 1;
  } else {
    config.exact = keeps_hidden_color ? 1 : 0;
    config.quality = static_cast<float>(quality);
    config.method = effort == Effort::fast ? 1 : effort == Effort::normal ? 4 : 5;
    config.use_sharp_yuv = effort == Effort::fast ? 0 : 1;
  }
  WebPMemoryWriter file;
  WebPMemoryWriterInit(&file);
  const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> frees_file(
      &file, WebPMemoryWriterClear);
  const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> frees_picture(&picture,
                                                                           WebPPictureFree);
  picture.use_argb = 1;
  picture.width = image.width();
  picture.height = image.height();
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &file;
  const auto* samples = reinterpret_cast<const std::uint8_t*>(image.pixels().data());
  if (WebPPictureImportRGBA(&picture, samples, 4 * image.width()) == 0 ||
      WebPEncode(&config, &picture) == 0) {
    // A write to memory fails only when the memory runs out.
    if (picture.error_code == VP8_ENC_ERROR_OUT_OF_MEMORY ||
        picture.error_code == VP8_ENC_ERROR_BITSTREAM_OUT_OF_MEMORY ||
        picture.error_code == VP8_ENC_ERROR_BAD_WRITE)
      throw std::bad_alloc();
    return Error(codes::webp_failed, {},
                 concat("libwebp gave the error ", static_cast<int>(picture.error_code),
                        " for a page of ", image.size(), " px"),
                 "lower --max-size, or use another --format");
  }
  const auto bytes = std::as_bytes(std::span(file.mem, file.size));
  return Bytes(bytes.begin(), bytes.end());
}

}  // namespace asset
