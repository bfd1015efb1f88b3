#pragma once

#include <cstddef>
#include <span>

namespace asset::fuzz {

/// Makes the checksums in a changed file right again, so that the change is what gets read: those
/// of zlib streams of one stored block, of PNG chunks and of a binary depth file. A checksum of 0
/// stays wrong.
void mend_checksums(std::span<std::byte> file);

}  // namespace asset::fuzz
