#include "pipeline/picture/encode/encode_image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/try.hpp"
#include "pipeline/picture/png/png_encode.hpp"

// stb's JPEG writer shifts spent bits out of a signed integer.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("shift"))), apply_to = function)
#endif
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>
#include "core/limits.hpp"
#ifdef __clang__
#pragma clang attribute pop
#endif

namespace asset {
namespace {

struct Capacity {
  std::string_view name;
  std::int64_t side;
  std::int64_t pixels;
};

Capacity capacity_of(ImageFileFormat format) {
  // stb counts a file's bytes, header included, in an int.
  constexpr std::int64_t stb_pixels = (std::int64_t{1} << 29) - 1024;
  switch (format) {
    case ImageFileFormat::jpeg:
      return {"JPEG", 65'500, stb_pixels};  // The largest side that libjpeg reads.
    case ImageFileFormat::bmp: return {"BMP", limits::image_side, stb_pixels};
    case ImageFileFormat::tga: return {"TGA", UINT16_MAX, stb_pixels};
    case ImageFileFormat::png: break;
  }
  return {"PNG", limits::image_side, limits::image_pixels};
}

void append_to_file(void* file, void* data, int size) {
  Bytes& bytes = *static_cast<Bytes*>(file);
  const auto* first = static_cast<const std::byte*>(data);
  bytes.insert(bytes.end(), first, first + size);
}

}  // namespace

Image over_white(Image image) {
  premultiply(image.pixels());
  for (Rgba& pixel : image.pixels()) {
    const auto lit = [&](int channel) {
      return static_cast<std::uint8_t>(channel + 255 - pixel.a);
    };
    pixel = {lit(pixel.r), lit(pixel.g), lit(pixel.b), 255};
  }
  return image;
}

std::optional<ImageFileFormat> image_file_format(std::string_view extension) {
  if (extension == ".png") return ImageFileFormat::png;
  if (extension == ".jpg" || extension == ".jpeg") return ImageFileFormat::jpeg;
  if (extension == ".bmp") return ImageFileFormat::bmp;
  if (extension == ".tga") return ImageFileFormat::tga;
  return std::nullopt;
}

Result<Size> checked_picture_size(ImageFileFormat format, double width, double height) {
  const Capacity most = capacity_of(format);
  if (std::min(width, height) >= 1 && std::max(width, height) <= static_cast<double>(most.side) &&
      width * height <= static_cast<double>(most.pixels)) {
    return Size{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
  }
  return Error(codes::over_limit, {},
               fmt::format("the picture would be {:.0f} x {:.0f} px, but a {} may have 1 to {} px "
                           "a side and {} pixels in all",
                           width, height, most.name, most.side, most.pixels),
               "draw less of it, or draw it smaller");
}

Result<Bytes> encode_image_file(const Image& image, ImageFileFormat format, const Workers& workers,
                                int jpeg_quality) {
  constexpr int channels = 4;
  ASSET_TRY(const Size size, checked_picture_size(format, image.width(), image.height()));
  const Rgba* pixels = image.pixels().data();
  Bytes file;
  // stb fails only on a size that has been refused above.
  switch (format) {
    case ImageFileFormat::png: return encode_png(image, Effort::normal, workers);
    case ImageFileFormat::jpeg:
      stbi_write_jpg_to_func(append_to_file, &file, size.width, size.height, channels,
                             over_white(image).pixels().data(), jpeg_quality);
      break;
    case ImageFileFormat::bmp:
      stbi_write_bmp_to_func(append_to_file, &file, size.width, size.height, channels, pixels);
      break;
    case ImageFileFormat::tga:
      stbi_write_tga_to_func(append_to_file, &file, size.width, size.height, channels, pixels);
      break;
  }
  return file;
}

}  // namespace asset
