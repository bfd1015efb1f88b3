#include "pipeline/encode/deflate.hpp"

#include <libdeflate.h>

#include <array>
#include <memory>
#include <new>

namespace asset {
namespace {

struct FreeCompressor {
  void operator()(libdeflate_compressor* compressor) const {
    libdeflate_free_compressor(compressor);
  }
};

// A compressor holds up to megabytes of tables, too much to make for each small image.
libdeflate_compressor* compressor_for(int level) {
  thread_local std::array<std::unique_ptr<libdeflate_compressor, FreeCompressor>, 13> by_level;
  auto& compressor = by_level.at(level);
  if (!compressor) compressor.reset(libdeflate_alloc_compressor(level));
  if (!compressor) throw std::bad_alloc();
  return compressor.get();
}

}  // namespace

Bytes deflate_raw(std::span<const std::byte> bytes, int level) {
  constexpr std::size_t room_to_stay_open = 5;
  libdeflate_compressor* compressor = compressor_for(level);
  const std::size_t bound = libdeflate_deflate_compress_bound(compressor, bytes.size());
  const auto room = std::make_unique_for_overwrite<std::byte[]>(bound);
  const std::size_t size =
      libdeflate_deflate_compress(compressor, bytes.data(), bytes.size(), room.get(), bound);
  Bytes stream;
  stream.reserve(size + room_to_stay_open);
  stream.assign(room.get(), room.get() + size);
  return stream;
}

Bytes deflate_zlib(std::span<const std::byte> bytes, int level) {
  libdeflate_compressor* compressor = compressor_for(level);
  Bytes stream(libdeflate_zlib_compress_bound(compressor, bytes.size()));
  stream.resize(libdeflate_zlib_compress(compressor, bytes.data(), bytes.size(), stream.data(),
                                         stream.size()));
  return stream;
}

}  // namespace asset
