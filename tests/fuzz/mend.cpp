#include "fuzz/mend.hpp"

#include "core/byte_reader.hpp"
#include "core/inflate.hpp"
#include "core/text.hpp"
#include "image/png.hpp"
#include "iso/formats.hpp"

namespace asset::fuzz {
namespace {

enum class Order : std::uint8_t { big, little };

void store_checksum(std::span<std::byte> file, std::size_t at, std::uint32_t sum, Order order) {
  if (ByteReader(file, at).big<std::uint32_t>() == 0) return;
  for (std::size_t i = 0; i < 4; ++i)
    file[at + (order == Order::big ? 3 - i : i)] = static_cast<std::byte>(sum >> 8 * i);
}

std::uint32_t adler32_of(std::span<const std::byte> bytes) {
  std::uint32_t low = 1;
  std::uint32_t high = 0;
  for (const unsigned char byte : as_text(bytes)) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high << 16 | low;
}

void mend_stored_streams(std::span<std::byte> file) {
  constexpr std::string_view start = "\x78\x01\x01";
  for (std::size_t at = 0; (at = as_text(file).find(start, at)) != std::string_view::npos;) {
    at += start.size();
    ByteReader block(file, at);
    const auto length = block.little<std::uint16_t>();
    block.skip(2);
    const auto content = block.take(length);
    if (block.overran() || block.remaining() < 4) continue;
    file[at + 2] = ~file[at];
    file[at + 3] = ~file[at + 1];
    at = block.offset();
    store_checksum(file, at, adler32_of(content), Order::big);
  }
}

void mend_png_chunks(std::span<std::byte> file) {
  for (ByteReader chunks(file, png_signature.size());; chunks.skip(4)) {
    const auto checked = chunks.take(std::uint64_t{chunks.big<std::uint32_t>()} + 4);
    if (chunks.overran() || chunks.remaining() < 4) return;
    store_checksum(file, chunks.offset(), crc32_of(checked), Order::big);
  }
}

}  // namespace

void mend_checksums(std::span<std::byte> file) {
  mend_stored_streams(file);
  if (as_text(file).starts_with(png_signature)) mend_png_chunks(file);
  if (as_text(file).starts_with(depth_signature) && file.size() >= depth_preamble_bytes) {
    store_checksum(file, depth_preamble_bytes - 4, crc32_of(file.subspan(depth_preamble_bytes)),
                   Order::little);
  }
}

}  // namespace asset::fuzz
