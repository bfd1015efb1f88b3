#include "core/inflate.hpp"

#ifdef ASSET_USES_LIBDEFLATE
#include <libdeflate.h>
#else
#include <zlib.h>
#endif

#include <memory>

#include "core/out_of_memory.hpp"

namespace asset {

#ifdef ASSET_USES_LIBDEFLATE

bool inflate_zlib(std::span<const std::byte> stream, std::span<std::byte> out) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) fail_allocation();
  return libdeflate_zlib_decompress(inflater.get(), stream.data(), stream.size(), out.data(),
                                    out.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

std::uint32_t crc32_of(std::span<const std::byte> bytes, std::uint32_t previous) {
  // libdeflate takes a null buffer as a request for the initial value.
  return bytes.empty() ? previous : libdeflate_crc32(previous, bytes.data(), bytes.size());
}

#else

bool inflate_zlib(std::span<const std::byte> stream, std::span<std::byte> out) {
  // Where `uLong` has 32 bits, a larger size is cut, and the last comparison fails.
  auto size = static_cast<uLong>(out.size());
  const int status =
      uncompress(reinterpret_cast<Bytef*>(out.data()), &size,
                 reinterpret_cast<const Bytef*>(stream.data()), static_cast<uLong>(stream.size()));
  if (status == Z_MEM_ERROR) fail_allocation();
  return status == Z_OK && size == out.size();
}

std::uint32_t crc32_of(std::span<const std::byte> bytes, std::uint32_t previous) {
  // zlib takes a null buffer as a request for the initial value.
  if (bytes.empty()) return previous;
  return static_cast<std::uint32_t>(
      crc32_z(previous, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

#endif

}  // namespace asset
