#include "infinity/fields.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/infinity/codes.hpp>

#include "core/inflate.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace asset::infinity {
namespace {

Error wrong_length(std::uint64_t offset, std::uint64_t declared, std::string_view how) {
  return {codes::infinity_damaged,
          {.byte_offset = offset},
          concat("the file declares a length of ", declared, " bytes, but ", how)};
}

}  // namespace

bool has_signature(std::span<const std::byte> bytes, std::string_view signature) {
  return bytes.size() >= signature.size() &&
         std::equal(signature.begin(), signature.end(), as_text(bytes).begin(),
                    [](char wanted, char found) {
                      return found == wanted || (wanted == ' ' && found == '\0');
                    });
}

bool ends_in_signature(std::span<const std::byte> bytes, std::string_view signature) {
  return !bytes.empty() && bytes.size() < signature.size() &&
         has_signature(bytes, signature.substr(0, bytes.size()));
}

std::string read_resref(ByteReader& reader) {
  const std::string_view field = as_text(reader.take(resref_bytes));
  return std::string(field.substr(0, field.find('\0')));
}

Error cut_short(std::string_view what, std::uint64_t offset, std::uint64_t end,
                std::size_t file_bytes) {
  return {codes::infinity_truncated,
          {.byte_offset = offset},
          concat(what, " should reach byte ", end, ", but the file has ", file_bytes, " bytes")};
}

Result<ByteReader> table_at(std::span<const std::byte> bytes, std::string_view what,
                            std::uint64_t offset, std::uint64_t count, std::uint64_t entry_bytes) {
  const std::uint64_t length = count * entry_bytes;
  if (length == 0) return ByteReader({});
  if (offset > bytes.size() || length > bytes.size() - offset)
    return cut_short(what, offset, offset + length, bytes.size());
  return ByteReader(bytes.subspan(offset, length));
}

Result<Bytes> room_to_inflate(std::size_t stream_bytes, std::uint32_t declared,
                              std::uint64_t offset) {
  if (!can_inflate_to(stream_bytes, declared)) {
    return wrong_length(offset, declared,
                        concat("its ", stream_bytes,
                               " compressed bytes cannot hold so many, so it may be cut short"));
  }
  if (declared > limits::file_bytes) {
    return Error(codes::over_limit, {.byte_offset = offset},
                 concat("the declared length of ", declared, " bytes exceeds the limit of ",
                        limits::file_bytes));
  }
  return Bytes(declared);
}

Result<void> inflate_exactly(std::span<const std::byte> stream, std::span<std::byte> out,
                             std::uint64_t offset, std::size_t file_bytes) {
  if (inflate_zlib(stream, out)) return {};
  return Error(codes::infinity_truncated, {.byte_offset = offset + 4},
               concat("the compressed data is cut short or damaged, and does not inflate to the ",
                      out.size(), " bytes declared; the file has ", file_bytes, " bytes"));
}

Result<Bytes> inflate_declared(std::span<const std::byte> bytes, std::size_t offset) {
  ByteReader reader(bytes, offset);
  const auto declared = reader.little<std::uint32_t>();
  const auto stream = reader.take(reader.remaining());
  if (stream.empty()) return cut_short("the header", offset, offset + 5, bytes.size());
  ASSET_TRY(Bytes inflated, room_to_inflate(stream.size(), declared, offset));
  ASSET_CHECK(inflate_exactly(stream, inflated, offset, bytes.size()));
  return inflated;
}

}  // namespace asset::infinity
