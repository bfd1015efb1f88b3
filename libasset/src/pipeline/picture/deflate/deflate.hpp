#pragma once

#include <asset/core/file_reader.hpp>
#include <cstddef>
#include <span>

namespace asset {

/// One raw deflate stream. `level` is libdeflate's, from 1 to 12.
[[nodiscard]] Bytes deflate_raw(std::span<const std::byte> bytes, int level);

/// The same with zlib's header and checksum.
[[nodiscard]] Bytes deflate_zlib(std::span<const std::byte> bytes, int level);

/// Rewrites the end of a stream from `deflate_raw` so that another can be appended to it. This is
/// how parts that were compressed on different threads become one stream.
void keep_deflate_open(Bytes& stream);

}  // namespace asset
