#include "pipeline/picture/deflate/deflate.hpp"

#define ZLIB_CONST
#include <libdeflate.h>
#include <zlib.h>

#include <array>
#include <memory>
#include <new>

#include "pipeline/base/job/pool.hpp"
#include "pipeline/picture/deflate/deflate_blocks.hpp"

namespace asset {
namespace {

using OwnedCompressor = std::shared_ptr<libdeflate_compressor>;

Bytes deflate_with(std::span<const std::byte> bytes, int level,
                   decltype(&libdeflate_deflate_compress) compress) {
  // A compressor holds up to megabytes of tables, too much to make for each small image.
  static std::array<Pool<libdeflate_compressor, OwnedCompressor>, 13> by_level;
  const auto make = [level] {
    OwnedCompressor compressor(libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    return compressor;
  };
  return by_level.at(level).lend(make, [&](libdeflate_compressor& compressor) {
    constexpr std::size_t room_to_stay_open = 5;
    const std::size_t bound = libdeflate_zlib_compress_bound(&compressor, bytes.size());
    const auto room = std::make_unique_for_overwrite<std::byte[]>(bound);
    const std::size_t size = compress(&compressor, bytes.data(), bytes.size(), room.get(), bound);
    Bytes stream;
    stream.reserve(size + room_to_stay_open);
    stream.assign(room.get(), room.get() + size);
    return stream;
  });
}

}  // namespace

Bytes deflate_raw(std::span<const std::byte> bytes, int level) {
  return deflate_with(bytes, level, libdeflate_deflate_compress);
}

Bytes deflate_zlib(std::span<const std::byte> bytes, int level) {
  return deflate_with(bytes, level, libdeflate_zlib_compress);
}

// libdeflate marks its last block as final and does not say where it is, so zlib finds it.
void keep_deflate_open(Bytes& stream) {
  constexpr int unused_bits = 7, in_final_block = 64, at_block_end = 128;
  std::vector<Bytef> discarded(1 << 16);
  z_stream state{.next_in = reinterpret_cast<const Bytef*>(stream.data()),
                 .avail_in = static_cast<uInt>(stream.size())};
  int status = inflateInit2(&state, -15);
  std::size_t start_bit = 0, end_bit = 0;
  while (status == Z_OK) {
    state.next_out = discarded.data();
    state.avail_out = static_cast<uInt>(discarded.size());
    status = inflate(&state, Z_BLOCK);
    if ((state.data_type & at_block_end) == 0) continue;
    start_bit = end_bit;
    end_bit = 8 * std::size_t{state.total_in} - (state.data_type & unused_bits);
    if ((state.data_type & in_final_block) != 0) break;
  }
  inflateEnd(&state);
  if (status != Z_OK) throw std::bad_alloc();  // The stream is valid, so nothing else can fail.
  stream[start_bit / 8] ^= std::byte{1} << start_bit % 8;
  append_empty_block(stream, end_bit);
}

}  // namespace asset
