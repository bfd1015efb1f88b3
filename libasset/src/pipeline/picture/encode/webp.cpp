#include "pipeline/picture/encode/webp.hpp"

#include "core/text.hpp"
#include "pipeline/picture/encode/codes.hpp"

#ifdef ASSET_HAS_WEBP
#include <webp/decode.h>
#include <webp/encode.h>
#include <algorithm>

#include <memory>
#include <new>
#endif

namespace asset {

#ifdef ASSET_HAS_WEBP

Result<void> webp_support() { return {}; }

Result<Bytes> encode_webp(const Image& image, int quality, Effort effort) {
  WebPConfig config;
  WebPPicture picture;
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0)
    return Error(codes::webp_failed, {}, "this libwebp is not the one that the tool was built for");
  if (quality == 100) {
    WebPConfigLosslessPreset(&config, effort == Effort::fast     ? 0
                                      : effort == Effort::normal ? 3
                                                                 : 8);
    config.exact = 1;
  } else {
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
    // Only the memory can keep it from writing.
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

Result<Image> decode_webp(std::span<const std::byte> bytes) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  Size size;
  if (WebPGetInfo(data, bytes.size(), &size.width, &size.height) != 0 &&
      std::max(size.width, size.height) <= largest_webp_side + 1) {
    Image image(size);
    WebPDecoderConfig config;
    if (WebPInitDecoderConfig(&config) != 0) {
      config.output.colorspace = MODE_RGBA;
      config.output.is_external_memory = 1;
      config.output.u.RGBA = {reinterpret_cast<std::uint8_t*>(image.pixels().data()),
                              4 * size.width, image.pixels().size_bytes()};
      const VP8StatusCode status = WebPDecode(data, bytes.size(), &config);
      if (status == VP8_STATUS_OK) return image;
      if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
    }
  }
  return Error(codes::webp_failed, {}, "this WebP image is damaged", "pack the atlas again");
}

#else

Result<void> webp_support() {
  return Error(codes::webp_failed, {}, "this tool was built without libwebp",
               "install libwebp and build it again, or use another --format");
}

Result<Bytes> encode_webp(const Image& /*image*/, int /*quality*/, Effort /*effort*/) {
  return webp_support().error();
}

Result<Image> decode_webp(std::span<const std::byte> /*bytes*/) { return webp_support().error(); }

#endif

}  // namespace asset
