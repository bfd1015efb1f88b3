#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace asset {

/// Inflates one zlib stream. Returns false unless it fills `out` exactly; never writes past it.
[[nodiscard]] bool inflate_zlib(std::span<const std::byte> stream, std::span<std::byte> out);

/// Whether deflate can expand `stream_bytes` to `declared_bytes`. Check this before allocating.
[[nodiscard]] constexpr bool can_inflate_to(std::uint64_t stream_bytes,
                                            std::uint64_t declared_bytes) {
  constexpr std::uint64_t max_ratio = 1032;
  return declared_bytes / max_ratio <= stream_bytes;
}

/// The CRC-32 of zlib and PNG, continued from `previous`.
[[nodiscard]] std::uint32_t crc32_of(std::span<const std::byte> bytes, std::uint32_t previous = 0);

}  // namespace asset
