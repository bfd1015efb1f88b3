#include "image/ktx2.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/image/codes.hpp>
#include <bit>

#include "core/byte_reader.hpp"
#include "core/file_kind.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "image/texture_formats.hpp"

namespace asset {
namespace {

// A block of zstd takes at least 4 bytes, and holds at most 128 KiB.
constexpr std::uint64_t max_zstd_ratio = 32768;

[[gnu::cold]] Error ktx2_fault(const Code& code, std::uint64_t offset, std::string cause) {
  return {code, {.byte_offset = offset}, std::move(cause), "pack the atlas again"};
}

Result<TextureFormat> format_of_vk(std::uint32_t vk_format) {
  for (const TextureFormatTraits& traits : block_formats) {
    if (vk_format == traits.vk_unorm || vk_format == traits.vk_unorm + 1U) return traits.format;
  }
  return ktx2_fault(codes::image_damaged, ktx2::signature.size(),
                    concat("the vkFormat ", vk_format, " is not BC1, BC3, BC7 or square ASTC"));
}

// `zstd` is null for a file that is not supercompressed.
Result<std::vector<std::byte>> read_ktx2_level(std::span<const std::byte> file, std::uint32_t level,
                                               std::size_t needed, ZstdDecompress zstd) {
  const std::uint32_t entry_offset = ktx2::level_index_offset + level * ktx2::level_entry_bytes;
  ByteReader entry(file, entry_offset);
  ByteReader content(file, entry.little<std::uint64_t>());
  const auto stored = content.take(entry.little<std::uint64_t>());
  const auto stated = entry.little<std::uint64_t>();
  if (entry.overran() || content.overran())
    return ktx2_fault(codes::image_truncated, file.size(), concat("level ", level, " is cut off"));
  if (stated == needed && zstd == nullptr && stored.size() == needed)
    return std::vector(stored.begin(), stored.end());
  if (stated == needed && zstd != nullptr && needed / max_zstd_ratio <= stored.size()) {
    std::vector<std::byte> blocks(needed);
    if (zstd(blocks.data(), needed, stored.data(), stored.size()) == needed) return blocks;
  }
  return ktx2_fault(codes::image_damaged, entry_offset,
                    concat("level ", level, " does not hold the ", needed, " bytes of its size"));
}

}  // namespace

Result<TextureData> parse_ktx2(std::span<const std::byte> bytes, ZstdDecompress zstd) {
  if (!as_text(bytes).starts_with(ktx2::signature))
    return wrong_kind_error(bytes, "a KTX2 texture");
  ByteReader header(bytes, ktx2::signature.size());
  std::uint32_t fields[10];
  for (std::uint32_t& field : fields) field = header.little<std::uint32_t>();
  const auto [vk_format, type_size, width, height, depth, layers, faces, levels, scheme,
              descriptor_offset] = fields;
  ByteReader descriptor(bytes, std::uint64_t{descriptor_offset} + ktx2::descriptor_flags_offset);
  const auto flags = descriptor.little<std::uint8_t>();
  if (header.overran() || descriptor.overran())
    return ktx2_fault(codes::image_truncated, bytes.size(), "the header is cut off");

  TextureData texture{.premultiplied = (flags & ktx2::flag_premultiplied) != 0};
  ASSET_TRY(texture.format, format_of_vk(vk_format));
  ASSET_TRY(texture.size, checked_image_size(width, height));
  if (depth != 0 || layers != 0 || faces != 1)
    return ktx2_fault(codes::image_damaged, 28, "this is a volume, an array or a cube map");
  if (levels > static_cast<std::uint32_t>(std::bit_width(std::max(width, height)))) {
    return ktx2_fault(codes::image_damaged, 40,
                      concat("a texture of ", texture.size, " px cannot have ", levels, " levels"));
  }
  if (scheme != ktx2::scheme_none && scheme != ktx2::scheme_zstd)
    return ktx2_fault(codes::image_damaged, ktx2::scheme_offset,
                      concat("supercompression ", scheme, " is not zstd"));
  if (scheme == ktx2::scheme_zstd && zstd == nullptr) {
    return Error(codes::decoder_missing, {}, "the texture is compressed with zstd",
                 "set LoadOptions::decompress_zstd to ZSTD_decompress, or pack without zstd");
  }
  // A count of 0 asks the reader to make the mipmaps, and stands for one stored level.
  for (std::uint32_t level = 0; level < std::max(levels, 1U); ++level) {
    const std::size_t needed = texture_bytes(texture.format, level_size(texture.size, level));
    ASSET_TRY(texture.levels.emplace_back(),
              read_ktx2_level(bytes, level, needed, scheme == ktx2::scheme_zstd ? zstd : nullptr));
  }
  return texture;
}

}  // namespace asset
