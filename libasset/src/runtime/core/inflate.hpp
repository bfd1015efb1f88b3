#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace asset {

enum class Inflated : std::uint8_t {
  exactly,
  too_short,  ///< A whole stream holds fewer bytes than expected.
  too_long,
  damaged,  ///< Or cut short.
};

/// Inflates one zlib stream that should fill `out`, and never writes past it.
[[nodiscard]] Inflated inflate_zlib(std::span<const std::byte> stream, std::span<std::byte> out);

/// Whether deflate can expand so few bytes to `declared_bytes`. Ask before allocating.
[[nodiscard]] constexpr bool can_inflate_to(std::uint64_t stream_bytes,
                                            std::uint64_t declared_bytes) {
  constexpr std::uint64_t best_ratio = 1032;
  return declared_bytes / best_ratio <= stream_bytes;
}

/// The CRC-32 of zlib and PNG, continued from `previous`.
[[nodiscard]] std::uint32_t crc32_of(std::span<const std::byte> bytes, std::uint32_t previous = 0);

}  // namespace asset
