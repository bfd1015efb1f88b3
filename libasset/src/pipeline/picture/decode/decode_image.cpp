#include "pipeline/picture/decode/decode_image.hpp"

#include <algorithm>
#include <array>

#include "core/byte_reader.hpp"
#include "core/file_kind.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "image/png.hpp"
#include "pipeline/picture/aseprite/aseprite_painter.hpp"
#include "pipeline/picture/decode/decode_animation.hpp"
#include "pipeline/picture/decode/still_formats.hpp"

namespace asset {
namespace {

// TGA has no signature, so this goes by the few values that its header allows.
bool looks_like_tga(std::span<const std::byte> bytes) {
  ByteReader header(bytes, 1);
  const auto has_palette = header.little<std::uint8_t>();
  const int kind = header.little<std::uint8_t>() & ~8;
  header.skip(13);
  const int bits = header.little<std::uint8_t>();
  return has_palette <= 1 && kind >= 1 && kind <= 3 &&
         (bits == 15 || (bits % 8 == 0 && bits >= 8 && bits <= 32));
}

// stb_image ignores both the order of the columns and the count of alpha bits.
Result<Image> decode_tga(std::span<const std::byte> bytes) {
  ASSET_TRY(Image image, decode_with_stb(bytes, "TGA"));
  const auto descriptor = ByteReader(bytes, 17).little<std::uint8_t>();
  if ((descriptor & 0x10) != 0) mirror_left_right(image);
  // Many writers state no alpha bits and store alpha anyway, so the count is believed only where
  // the fourth byte would hide a whole picture.
  const auto pixels = image.pixels();
  if ((descriptor & 0x0F) == 0 &&
      std::all_of(pixels.begin(), pixels.end(), [](Rgba pixel) { return pixel.a == 0; }) &&
      std::any_of(pixels.begin(), pixels.end(), [&](Rgba pixel) { return pixel != pixels[0]; })) {
    for (Rgba& pixel : pixels) pixel.a = 255;
  }
  return image;
}

Result<Image> first_frame(Result<Animation> animation) {
  if (!animation) return animation.error();
  ASSET_TRY(AnimationFrame frame, animation->next_frame());
  return std::move(frame.pixels);
}

Result<Image> decode_as_stored(std::span<const std::byte> bytes) {
  switch (image_format(bytes)) {
    case ImageFormat::png: return decode_png(bytes);
    case ImageFormat::jpeg: return decode_with_stb(bytes, "JPEG");
    case ImageFormat::webp: return first_frame(open_webp(bytes));
    case ImageFormat::gif: return first_frame(open_gif(bytes));
    case ImageFormat::bmp: return decode_bmp(bytes);
    case ImageFormat::psd: return decode_psd(bytes);
    case ImageFormat::aseprite: return decode_aseprite(bytes);
    case ImageFormat::tga: return decode_tga(bytes);
    case ImageFormat::unknown: break;
  }
  return wrong_kind_error(bytes, "a PNG, JPEG, WebP, GIF, BMP, TGA, PSD or Aseprite image");
}

}  // namespace

ImageFormat image_format(std::span<const std::byte> bytes) {
  const std::string_view content = as_text(bytes);
  if (content.starts_with(png_signature.substr(0, 4))) return ImageFormat::png;
  if (content.starts_with("\xFF\xD8\xFF")) return ImageFormat::jpeg;
  if (content.starts_with("RIFF") && as_text(ByteReader(bytes, 8).take(4)) == "WEBP")
    return ImageFormat::webp;
  if (content.starts_with("GIF8")) return ImageFormat::gif;
  // Text may start with "BM" too, but has no zeros where a BMP has the length of its header.
  if (content.starts_with("BM") && ByteReader(bytes, 16).little<std::uint16_t>() == 0)
    return ImageFormat::bmp;
  if (content.starts_with("8BPS")) return ImageFormat::psd;
  if (is_aseprite_file(bytes)) return ImageFormat::aseprite;
  return looks_like_tga(bytes) ? ImageFormat::tga : ImageFormat::unknown;
}

Result<Image> decode_image(std::span<const std::byte> bytes) {
  Result<Image> image = decode_as_stored(bytes);
  if (image) apply_orientation(*image, exif_orientation(bytes));
  return image;
}

bool has_art_extension(std::string_view name) {
  constexpr std::array extensions{".png", ".apng", ".jpg", ".jpeg", ".bmp",     ".webp",
                                  ".tga", ".psd",  ".gif", ".ase",  ".aseprite"};
  const std::string lower = lower_ascii(name);
  return std::any_of(extensions.begin(), extensions.end(),
                     [&](const char* each) { return lower.ends_with(each); });
}

}  // namespace asset
