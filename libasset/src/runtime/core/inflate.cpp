#include "core/inflate.hpp"

#define ZLIB_CONST
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <climits>
#include <memory>
#include <new>

namespace asset {
namespace {

// libdeflate reads zeros past the end of a stream that was cut, and may then blame its length.
bool stream_ends_early(std::span<const std::byte> stream, std::span<std::byte> scratch) {
  z_stream state{};
  if (std::max(stream.size(), scratch.size()) > UINT_MAX || inflateInit(&state) != Z_OK)
    return false;
  state.next_in = reinterpret_cast<const Bytef*>(stream.data());
  state.avail_in = static_cast<uInt>(stream.size());
  state.next_out = reinterpret_cast<Bytef*>(scratch.data());
  state.avail_out = static_cast<uInt>(scratch.size());
  const bool starved = inflate(&state, Z_FINISH) == Z_BUF_ERROR && state.avail_in == 0;
  inflateEnd(&state);
  return starved;
}

}  // namespace

Inflated inflate_zlib(std::span<const std::byte> stream, std::span<std::byte> out) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  const libdeflate_result result = libdeflate_zlib_decompress(
      inflater.get(), stream.data(), stream.size(), out.data(), out.size(), nullptr);
  if (result == LIBDEFLATE_SUCCESS) return Inflated::exactly;
  if (result == LIBDEFLATE_BAD_DATA || stream_ends_early(stream, out)) return Inflated::damaged;
  return result == LIBDEFLATE_SHORT_OUTPUT ? Inflated::too_short : Inflated::too_long;
}

std::uint32_t crc32_of(std::span<const std::byte> bytes, std::uint32_t previous) {
  // libdeflate takes a null buffer as a request for the initial value.
  return bytes.empty() ? previous : libdeflate_crc32(previous, bytes.data(), bytes.size());
}

}  // namespace asset
