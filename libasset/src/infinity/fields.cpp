#include "infinity/fields.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/core/limits.hpp>
#include <asset/infinity/codes.hpp>

#include "core/inflate.hpp"
#include "core/text.hpp"

namespace asset::infinity {
namespace {

// libdeflate reads zeros past the end of a stream that was cut, and may then blame its length.
bool stream_ends_early(std::span<const std::byte> stream, std::span<std::byte> scratch) {
  z_stream state{};
  if (inflateInit(&state) != Z_OK) return false;
  state.next_in = reinterpret_cast<const Bytef*>(stream.data());
  state.avail_in = static_cast<uInt>(stream.size());
  state.next_out = reinterpret_cast<Bytef*>(scratch.data());
  state.avail_out = static_cast<uInt>(scratch.size());
  const bool starved = inflate(&state, Z_FINISH) == Z_BUF_ERROR && state.avail_in == 0;
  inflateEnd(&state);
  return starved;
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

Result<Bytes> inflate_declared(std::span<const std::byte> bytes, std::size_t offset) {
  ByteReader reader(bytes, offset);
  const auto declared = reader.little<std::uint32_t>();
  const auto stream = reader.take(reader.remaining());
  if (stream.empty()) return cut_short("the header", offset, offset + 5, bytes.size());
  const auto wrong_length = [&](std::string_view how) {
    return Error(codes::infinity_damaged, {.byte_offset = offset},
                 concat("the file declares a length of ", declared, " bytes, but ", how));
  };
  if (!can_inflate_to(stream.size(), declared)) {
    return wrong_length(concat("its ", stream.size(),
                               " compressed bytes cannot hold so many, so it may be cut short"));
  }
  if (declared > limits::file_bytes) {
    return Error(codes::over_limit, {.byte_offset = offset},
                 concat("the declared length of ", declared, " bytes exceeds the limit of ",
                        limits::file_bytes));
  }
  Bytes inflated(declared);
  const Inflated outcome = inflate_zlib(stream, inflated);
  if (outcome == Inflated::exactly) return inflated;
  if (outcome != Inflated::damaged && !stream_ends_early(stream, inflated)) {
    return wrong_length(outcome == Inflated::too_short ? "it inflates to fewer"
                                                       : "it inflates past that");
  }
  return Error(
      codes::infinity_truncated, {.byte_offset = offset + 4},
      concat("the compressed data is cut short or damaged; the file has ", bytes.size(), " bytes"));
}

}  // namespace asset::infinity
