#pragma once

// Fields that the Infinity Engine's formats have in common.

#include <asset/core/file_reader.hpp>
#include <asset/image/image.hpp>
#include <span>
#include <string>
#include <string_view>

#include "core/byte_reader.hpp"

namespace asset::infinity {

inline constexpr std::size_t resref_bytes = 8;

/// Whether the file starts with these eight bytes. Some tools write NULs for the spaces.
[[nodiscard]] bool has_signature(std::span<const std::byte> bytes, std::string_view signature);

/// Whether the file is a truncated copy of these eight bytes.
[[nodiscard]] bool ends_in_signature(std::span<const std::byte> bytes, std::string_view signature);

/// A name of up to eight bytes, padded with NULs.
[[nodiscard]] std::string read_resref(ByteReader& reader);

/// Entry `index` of a palette, as opaque. Requires that the palette has it.
[[nodiscard]] inline Rgba palette_color(std::span<const std::byte> palette, std::size_t index) {
  const auto channel = [&](std::size_t which) {
    return std::to_integer<std::uint8_t>(palette[4 * index + which]);
  };
  return {channel(2), channel(1), channel(0), 255};
}

/// `what` ("the header") runs from `offset` to `end`, past the file's end.
[[nodiscard]] Error cut_short(std::string_view what, std::uint64_t offset, std::uint64_t end,
                              std::size_t file_bytes);

/// A reader of `count` entries at `offset`, or `cut_short`. Requires factors below 2^32.
[[nodiscard]] Result<ByteReader> table_at(std::span<const std::byte> bytes, std::string_view what,
                                          std::uint64_t offset, std::uint64_t count,
                                          std::uint64_t entry_bytes);

// In these two, `offset` is where the file declares the length.

/// `declared` bytes, unless the stream is too short for that many, or they exceed the file limit.
[[nodiscard]] Result<Bytes> room_to_inflate(std::size_t stream_bytes, std::uint32_t declared,
                                            std::uint64_t offset);
/// Fills `out`, or says whether the stream or the declared length is at fault.
[[nodiscard]] Result<void> inflate_exactly(std::span<const std::byte> stream,
                                           std::span<std::byte> out, std::uint64_t offset,
                                           std::size_t file_bytes);

/// Inflates the 32-bit length and zlib stream that start at `offset`.
[[nodiscard]] Result<Bytes> inflate_declared(std::span<const std::byte> bytes, std::size_t offset);

}  // namespace asset::infinity
