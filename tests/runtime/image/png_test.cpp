#include "image/png.hpp"

#include <zlib.h>

#include <asset/core/codes.hpp>
#include <asset/image/codes.hpp>

#include "pipeline/picture/png/png_encode.hpp"
#include "support/catch.hpp"
#include "support/instruction_sets.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

struct PngKind {
  int color_type;
  int depth;
  int channels;
};

Bytes random_bytes(Random& random, std::size_t count) {
  Bytes bytes(count);
  for (std::byte& each : bytes) each = std::byte{random.byte()};
  return bytes;
}

// Any bytes are valid filtered rows, so noise under random filters reaches every case.
Bytes random_png(Random& random, Size size, PngKind kind, Size stated = {}) {
  if (stated == Size{}) stated = size;
  Bytes rows;
  for (int y = 0; y < size.height; ++y) {
    rows.push_back(static_cast<std::byte>(random.between(0, 4)));
    const Bytes row = random_bytes(random, (size.width * kind.channels * kind.depth + 7) / 8);
    rows.insert(rows.end(), row.begin(), row.end());
  }
  uLongf length = compressBound(static_cast<uLong>(rows.size()));
  Bytes stream(length);
  compress(reinterpret_cast<Bytef*>(stream.data()), &length,
           reinterpret_cast<const Bytef*>(rows.data()), static_cast<uLong>(rows.size()));

  Bytes header;
  append_big_endian(header, stated.width);
  append_big_endian(header, stated.height);
  for (const int field : {kind.depth, kind.color_type, 0, 0, 0})
    header.push_back(static_cast<std::byte>(field));
  Bytes file(bytes_of(png_signature).begin(), bytes_of(png_signature).end());
  append_png_chunk(file, "IHDR", header);
  if (kind.color_type == 3) {
    append_png_chunk(file, "PLTE", random_bytes(random, 3U << kind.depth));
    append_png_chunk(file, "tRNS", random_bytes(random, random.between(1, 1 << kind.depth)));
  }
  const std::size_t first = random.between(1, static_cast<int>(length));
  append_png_chunk(file, "IDAT", std::span(stream).first(first));
  if (first < length)
    append_png_chunk(file, "IDAT", std::span(stream).subspan(first, length - first));
  append_png_chunk(file, "IEND", {});
  return file;
}

constexpr PngKind rgba_kind{6, 8, 4};

TEST_CASE("the fast path decodes as libpng does, on every instruction set") {
  constexpr PngKind kinds[] = {{0, 1, 1}, {0, 2, 1}, {0, 4, 1}, {0, 8, 1}, {2, 8, 3}, {3, 1, 1},
                               {3, 2, 1}, {3, 4, 1}, {3, 8, 1}, {4, 8, 2}, rgba_kind};
  for_each_instruction_set([&] {
    Random random(7);
    for (int round = 0; round < 10; ++round) {
      for (const PngKind kind : kinds) {
        const Bytes file = random_png(random, {random.between(1, 90), random.between(1, 20)}, kind);
        INFO("colour type " << kind.color_type << ", depth " << kind.depth);
        REQUIRE(value_of(decode_png(file)) == value_of(decode_png_with_libpng(file)));
      }
    }
  });
}

TEST_CASE("a PNG that is cut anywhere before its pixels end is an error") {
  Random random(3);
  const Bytes file = random_png(random, {9, 7}, rgba_kind);
  constexpr std::size_t end_chunk = 12;
  constexpr std::size_t checksums_and_a_chunk = 20;
  const Image whole = value_of(decode_png(file));
  for (std::size_t length = 4; length < file.size(); ++length) {
    INFO(length);
    const Bytes cut(file.begin(), file.begin() + static_cast<std::ptrdiff_t>(length));
    const auto image = decode_png(cut);
    if (image && length >= file.size() - end_chunk - checksums_and_a_chunk) {
      CHECK(*image == whole);
    } else {
      CHECK(code_of(image) == codes::image_truncated);
    }
  }
}

TEST_CASE("a changed byte among the pixels is an error") {
  Random random(4);
  Bytes file = random_png(random, {9, 7}, rgba_kind);
  file[file.size() / 2] ^= std::byte{1};
  CHECK(code_of(decode_png(file)) == codes::image_damaged);
}

TEST_CASE("a small PNG that claims a huge size is refused before it is allocated") {
  Random random(5);
  CHECK(code_of(decode_png(random_png(random, {2, 2}, rgba_kind, {100'000, 100'000}))) ==
        codes::over_limit);
  CHECK(code_of(decode_png(random_png(random, {2, 2}, rgba_kind, {30'000, 30'000}))) ==
        codes::image_truncated);
}

}  // namespace
}  // namespace asset::test
