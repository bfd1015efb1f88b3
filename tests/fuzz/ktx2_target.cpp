#include <zstd.h>

#include "core/byte_reader.hpp"
#include "core/try.hpp"
#include "fuzz/targets.hpp"
#include "image/texture_formats.hpp"
#include "pipeline/picture/texture/astc.hpp"
#include "pipeline/picture/texture/compress_texture.hpp"
#include "pipeline/picture/texture/ktx2_encode.hpp"

namespace asset::fuzz {

Result<void> try_ktx2(Trial& trial) {
  // A large texture is legal, and small with zstd, but would only slow the search.
  ByteReader sides(trial.bytes(), 20);
  const std::uint64_t width = sides.little<std::uint32_t>();
  const bool is_large = width * sides.little<std::uint32_t>() > 1 << 18;
  ASSET_TRY(const TextureData texture,
            parse_ktx2(trial.bytes(), is_large ? nullptr : ZSTD_decompress));
  for (const Bytes& level : texture.levels) trial.note(level);
  const Result<TextureData> again = parse_ktx2(encode_ktx2(texture, {}));
  expect(again && again->levels == texture.levels, "what was read can be written and read again");
  if (is_astc(texture.format) && !check_astc_is_built()) return {};
  ASSET_TRY(const Image image, decode_texture(texture.levels[0], texture.size, texture.format));
  trial.note(image);
  return {};
}

}  // namespace asset::fuzz
