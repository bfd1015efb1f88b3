#include "pipeline/picture/decode/decode_image.hpp"

#include <algorithm>
#include <array>

#include "core/byte_reader.hpp"
#include "core/file_kind.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "image/png.hpp"
#include "pipeline/picture/decode/psd.hpp"
#include "pipeline/picture/decode/stb_image.hpp"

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

// stb_image heeds neither the order of the columns nor the count of alpha bits.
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

std::optional<std::string_view> signed_format(std::span<const std::byte> bytes) {
  const std::string_view content = as_text(bytes);
  if (content.starts_with(png_signature.substr(0, 4))) return "PNG";
  if (content.starts_with("\xFF\xD8\xFF")) return "JPEG";
  if (content.starts_with("BM")) return "BMP";
  if (content.starts_with("8BPS")) return "PSD";
  if (content.starts_with("GIF8")) return "GIF";
  return std::nullopt;
}

}  // namespace

Result<Image> decode_image(std::span<const std::byte> bytes) {
  const auto format = signed_format(bytes);
  if (format == "PNG") return decode_png(bytes);
  if (format == "PSD") return decode_psd(bytes);
  if (format) return decode_with_stb(bytes, *format);
  if (looks_like_tga(bytes)) return decode_tga(bytes);
  return wrong_kind_error(bytes, "a PNG, JPEG, BMP, TGA, PSD or GIF image");
}

bool is_image_file(std::span<const std::byte> bytes) {
  return signed_format(bytes) || looks_like_tga(bytes);
}

bool has_art_extension(std::string_view name) {
  constexpr std::array extensions{".png", ".apng", ".jpg", ".jpeg", ".bmp",
                                  ".tga", ".psd",  ".gif", ".ase",  ".aseprite"};
  const std::string lower = lower_ascii(name);
  return std::any_of(extensions.begin(), extensions.end(),
                     [&](const char* each) { return lower.ends_with(each); });
}

}  // namespace asset
