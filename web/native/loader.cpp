// A loader whose files and textures are those of src/loading.ts, and the checks of their pages.

#include <asset/asset.h>
#include <emscripten.h>

#include <asset/image/codes.hpp>
#include <asset/image/texture_data.hpp>
#include <asset/sprite/codes.hpp>

#include "c/errors.hpp"
#include "core/inflate.hpp"
#include "core/text.hpp"

// clang-format off
EM_JS(bool, host_read, (void* user, const char* path, asset_file* file),
      { return Module["host"].read(path, file); })
EM_JS(uint32_t, host_load_page, (void* user, const asset_page* page),
      { return Module["host"].loadPage(page); })
EM_JS(uint32_t, host_create_texture, (void* user, const uint8_t* pixels, int32_t width, int32_t height),
      { return Module["host"].createTexture(pixels, width, height); })
EM_JS(void, host_destroy_texture, (void* user, uint32_t id),
      { Module["host"].destroyTexture(id); })
// clang-format on

extern "C" {

asset_loader* web_loader_create() {
  const asset_callbacks callbacks{nullptr, host_read, host_create_texture, host_destroy_texture};
  return asset_loader_create_without_decoder(&callbacks, host_load_page);
}

std::uint32_t web_crc32(const std::byte* bytes, std::size_t size) {
  return asset::crc32_of({bytes, size});
}

bool web_check_ktx2(const std::byte* bytes, std::size_t size, const char* file, std::int32_t width,
                    std::int32_t height) {
  using namespace asset;
  const Result<TextureData> data = parse_ktx2({bytes, size});
  if (!data && data.error().code() == codes::decoder_missing) {
    return c::fail(Error(codes::decoder_missing, {file}, "the texture is compressed with zstd",
                         "pack without --zstd, and let the server compress the file"));
  }
  if (!data) return c::fail(data.error().in_file(file));
  if (data->size == Size{width, height}) return true;
  return c::fail(Error(
      codes::page_size_mismatch, {file},
      concat("the page is ", data->size, " px, but its manifest states ", Size{width, height})));
}
}
