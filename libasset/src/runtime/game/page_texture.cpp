#include "game/page_texture.hpp"

#include <asset/core/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/mipmap.hpp"

namespace asset {
namespace {

Result<Texture> upload_ktx2(Backend& backend, const StatedImage& stated, const PageFile& file,
                            const LoadOptions& options) {
  ASSET_TRY(const Bytes bytes, read_file(stated.path_of(file), options));
  const Result<TextureData> data = parse_ktx2(bytes, options.decompress_zstd);
  if (!data) return data.error().in_file(to_utf8(stated.path_of(file)));
  ASSET_CHECK(check_page_file(stated, file, bytes, data->size, options));
  if (to_string(data->format) != file.format) {
    return Error(codes::wrong_kind, {to_utf8(stated.path_of(file))},
                 concat("the texture is ", to_string(data->format), ", not ", file.format));
  }
  return backend.upload_texture(*data);
}

Result<Texture> upload_with_mipmaps(Backend& backend, Image level, std::int32_t mipmaps) {
  TextureData data{.size = level.size()};
  for (;;) {
    const auto bytes = std::as_bytes(level.pixels());
    data.levels.emplace_back(bytes.begin(), bytes.end());
    if (mipmaps-- == 0 || level.size().area() == 1) return backend.upload_texture(data);
    level = next_mipmap(level, true);
  }
}

}  // namespace

Result<Texture> load_page_texture(Backend& backend, const StatedImage& stated,
                                  bool is_premultiplied, std::int32_t mipmaps,
                                  const LoadOptions& options) {
  for (const PageFile& file : stated.files) {
    if (is_decodable(file, options)) break;
    const auto format = find_block_format(file.format);
    if (format && backend.supports_format(*format))
      return upload_ktx2(backend, stated, file, options);
  }
  ASSET_TRY(Image pixels, read_page_image(stated, options));
  if (!is_premultiplied) premultiply(pixels.pixels());
  if (mipmaps > 0 && backend.supports_format(TextureFormat::rgba8))
    return upload_with_mipmaps(backend, std::move(pixels), mipmaps);
  return backend.create_texture(std::move(pixels));
}

}  // namespace asset
