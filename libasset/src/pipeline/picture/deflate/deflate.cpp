#include "pipeline/picture/deflate/deflate.hpp"

#include <libdeflate.h>

#include <array>
#include <memory>
#include <new>

#include "pipeline/base/job/pool.hpp"

namespace asset {
namespace {

struct FreeCompressor {
  void operator()(libdeflate_compressor* compressor) const {
    libdeflate_free_compressor(compressor);
  }
};

using OwnedCompressor = std::unique_ptr<libdeflate_compressor, FreeCompressor>;

/// One of libdeflate's stream formats.
struct Wrapping {
  decltype(&libdeflate_deflate_compress_bound) bound;
  decltype(&libdeflate_deflate_compress) compress;
};

Bytes deflate_wrapped(std::span<const std::byte> bytes, int level, Wrapping wrapping) {
  // A compressor holds up to megabytes of tables, too much to make for each small image.
  static std::array<Pool<libdeflate_compressor, OwnedCompressor>, 13> by_level;
  const auto make = [level] {
    OwnedCompressor compressor(libdeflate_alloc_compressor(level));
    if (!compressor) throw std::bad_alloc();
    return compressor;
  };
  return by_level.at(level).lend(make, [&](libdeflate_compressor& compressor) {
    constexpr std::size_t room_to_stay_open = 5;
    const std::size_t bound = wrapping.bound(&compressor, bytes.size());
    const auto room = std::make_unique_for_overwrite<std::byte[]>(bound);
    const std::size_t size =
        wrapping.compress(&compressor, bytes.data(), bytes.size(), room.get(), bound);
    Bytes stream;
    stream.reserve(size + room_to_stay_open);
    stream.assign(room.get(), room.get() + size);
    return stream;
  });
}

}  // namespace

Bytes deflate_raw(std::span<const std::byte> bytes, int level) {
  return deflate_wrapped(bytes, level,
                         {libdeflate_deflate_compress_bound, libdeflate_deflate_compress});
}

Bytes deflate_zlib(std::span<const std::byte> bytes, int level) {
  return deflate_wrapped(bytes, level, {libdeflate_zlib_compress_bound, libdeflate_zlib_compress});
}

}  // namespace asset
