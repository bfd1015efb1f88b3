// Stands in for the disk and for zlib, which a page has no use for.

#include <array>
#include <asset/core/codes.hpp>
#include <asset/core/file_reader.hpp>

#include "core/inflate.hpp"
#include "core/text.hpp"

namespace asset {

Result<Bytes> DiskFileReader::read(const std::filesystem::path& path) {
  return Error(codes::file_missing, {to_utf8(path)}, "there is no disk");
}

std::vector<std::string> DiskFileReader::list(const std::filesystem::path& /*folder*/) {
  return {};
}

std::uint32_t crc32_of(std::span<const std::byte> bytes, std::uint32_t previous) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
      std::uint32_t rest = byte;
      for (int bit = 0; bit < 8; ++bit) rest = (rest >> 1) ^ ((rest & 1) != 0 ? 0xEDB88320U : 0);
      remainders[byte] = rest;
    }
    return remainders;
  }();
  std::uint32_t crc = ~previous;
  for (const std::byte byte : bytes)
    crc = table[(crc ^ std::to_integer<std::uint32_t>(byte)) & 0xFF] ^ (crc >> 8);
  return ~crc;
}

}  // namespace asset
