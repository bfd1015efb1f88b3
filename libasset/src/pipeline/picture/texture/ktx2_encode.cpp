#include "pipeline/picture/texture/ktx2_encode.hpp"

#include <zstd.h>

#include <new>

#include "image/ktx2.hpp"
#include "image/texture_formats.hpp"
#include "pipeline/base/output/byte_writer.hpp"

namespace asset {
namespace {

// The numbers are those of the Khronos Data Format Specification 1.3.
Bytes data_format_descriptor(const TextureData& texture, bool srgb) {
  constexpr unsigned version = 2, primaries_bt709 = 1, transfer_linear = 1, transfer_srgb = 2;
  constexpr unsigned bc1_with_alpha = 1, bc3_alpha = 15, channel_is_linear = 0x10;
  const TextureFormatTraits& traits = traits_of(texture.format);
  unsigned model = is_astc(texture.format) ? 162 : 134;
  std::vector<unsigned> channels{0};
  if (texture.format == TextureFormat::bc1) {
    model = 128;
    channels = {bc1_with_alpha};
  } else if (texture.format == TextureFormat::bc3) {
    model = 130;
    channels = {bc3_alpha | (srgb ? channel_is_linear : 0), 0};
  }
  const std::size_t block_bytes = 24 + 16 * channels.size();
  ByteWriter out;
  out.u32(4 + block_bytes).u32(0).u16(version).u16(block_bytes);
  out.u8(model).u8(primaries_bt709).u8(srgb ? transfer_srgb : transfer_linear);
  out.u8(texture.premultiplied ? ktx2::flag_premultiplied : 0);
  out.u8(traits.block_side - 1U).u8(traits.block_side - 1U).zeros(2);
  out.u8(traits.block_bytes).zeros(7);
  const std::size_t sample_bits = std::size_t{8} * traits.block_bytes / channels.size();
  for (std::size_t i = 0; i < channels.size(); ++i)
    out.u16(i * sample_bits).u8(sample_bits - 1).u8(channels[i]).zeros(8).u32(UINT32_MAX);
  return out.take();
}

Bytes key_value_data() {
  using namespace std::string_view_literals;
  constexpr std::string_view writer = "KTXwriter\0libasset\0"sv;
  return ByteWriter().u32(writer.size()).text(writer, (writer.size() + 3) / 4 * 4).take();
}

Bytes compress_zstd(std::span<const std::byte> bytes, Effort effort) {
  const int level = effort == Effort::fast ? 1 : effort == Effort::normal ? 7 : 19;
  Bytes stream(ZSTD_compressBound(bytes.size()));
  const std::size_t size =
      ZSTD_compress(stream.data(), stream.size(), bytes.data(), bytes.size(), level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // Nothing else can fail within the bound.
  stream.resize(size);
  return stream;
}

}  // namespace

Bytes encode_ktx2(const TextureData& texture, const Ktx2Options& options) {
  std::vector<Bytes> compressed;
  if (options.zstd) {
    for (const Bytes& level : texture.levels)
      compressed.push_back(compress_zstd(level, options.effort));
  }
  const std::vector<Bytes>& stored = options.zstd ? compressed : texture.levels;
  const TextureFormatTraits& traits = traits_of(texture.format);
  const Bytes descriptor = data_format_descriptor(texture, options.srgb);
  const Bytes key_values = key_value_data();
  const std::size_t descriptor_offset =
      ktx2::level_index_offset + stored.size() * ktx2::level_entry_bytes;
  const std::size_t key_values_offset = descriptor_offset + descriptor.size();

  // The smallest level is stored first.
  const std::size_t alignment = options.zstd ? 1 : traits.block_bytes;
  std::vector<std::size_t> offsets(stored.size());
  std::size_t end = key_values_offset + key_values.size();
  for (std::size_t level = stored.size(); level-- > 0;) {
    offsets[level] = (end + alignment - 1) / alignment * alignment;
    end = offsets[level] + stored[level].size();
  }

  constexpr unsigned type_size = 1, depth = 0, layers = 0, faces = 1;
  ByteWriter out;
  out.text(ktx2::signature).u32(traits.vk_unorm + (options.srgb ? 1U : 0U)).u32(type_size);
  out.u32(texture.size.width).u32(texture.size.height).u32(depth).u32(layers).u32(faces);
  out.u32(stored.size()).u32(options.zstd ? ktx2::scheme_zstd : ktx2::scheme_none);
  out.u32(descriptor_offset).u32(descriptor.size()).u32(key_values_offset).u32(key_values.size());
  out.zeros(ktx2::level_index_offset - out.size());  // There is no supercompression global data.
  for (std::size_t level = 0; level < stored.size(); ++level) {
    for (const std::uint64_t field :
         {offsets[level], stored[level].size(), texture.levels[level].size()})
      out.u32(field).u32(field >> 32);
  }
  out.raw(descriptor).raw(key_values);
  for (std::size_t level = stored.size(); level-- > 0;)
    out.zeros(offsets[level] - out.size()).raw(stored[level]);
  return out.take();
}

}  // namespace asset
