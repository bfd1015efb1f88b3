// Stands in for the disk, the standard error stream and zlib, which a page has no use for, and for
// the C library's conversions of real numbers, which JavaScript already has.

#include <emscripten.h>
#include <emscripten/console.h>

#include <array>
#include <asset/core/codes.hpp>
#include <asset/core/file_reader.hpp>
#include <cstdlib>

#include "core/inflate.hpp"
#include "core/text.hpp"

// clang-format off
// NaN unless all of the text is one decimal number.
EM_JS(double, host_parse_real, (const char* text, size_t size), {
  const number = size ? UTF8ToString(text, size) : "";
  return number.length == size && /^-?([0-9]+([.][0-9]*)?|[.][0-9]+)(e[-+]?[0-9]+)?$/i.test(number) ? Number(number) : NaN;
})
// With the fewest digits that read back as the same number.
EM_JS(int, host_print_real, (double number, bool is_float, char* out, size_t capacity), {
  let shortest = number;
  for (let digits = 9; is_float && digits > 0; --digits) {
    const rounded = Number(number.toPrecision(digits));
    if (Math.fround(rounded) == number) shortest = rounded;
  }
  return stringToUTF8(String(shortest), out, capacity);
})
// clang-format on

namespace asset {
namespace {

// Not constexpr, since the table does not compress.
std::array<std::uint32_t, 256> crc32_table() {
  std::array<std::uint32_t, 256> remainders{};
  for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
    std::uint32_t rest = byte;
    for (int bit = 0; bit < 8; ++bit) rest = (rest >> 1) ^ ((rest & 1) != 0 ? 0xEDB88320U : 0);
    remainders[byte] = rest;
  }
  return remainders;
}

}  // namespace

void detail::abort_without_value(const Error& error) noexcept {
  emscripten_console_error(to_string(error).c_str());
  std::abort();
}

void detail::abort_without_error() noexcept {
  emscripten_console_error("error() was called on a Result that holds no error");
  std::abort();
}

std::optional<double> parse_real(std::string_view text) {
  const double number = host_parse_real(text.data(), text.size());
  return std::isnan(number) ? std::nullopt : std::optional(number);
}

void append_real(std::string& text, double number, bool is_float) {
  char digits[32];
  text.append(digits, host_print_real(number, is_float, digits, sizeof digits));
}

Result<Bytes> DiskFileReader::read(const std::filesystem::path& path) {
  return Error(codes::file_missing, {to_utf8(path)}, "there is no disk");
}

std::vector<std::string> DiskFileReader::list(const std::filesystem::path& /*folder*/) {
  return {};
}

std::uint32_t crc32_of(std::span<const std::byte> bytes, std::uint32_t previous) {
  static const auto table = crc32_table();
  std::uint32_t crc = ~previous;
  for (const std::byte byte : bytes)
    crc = table[(crc ^ std::to_integer<std::uint32_t>(byte)) & 0xFF] ^ (crc >> 8);
  return ~crc;
}

}  // namespace asset
