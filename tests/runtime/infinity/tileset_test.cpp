#include <asset/core/codes.hpp>
#include <asset/infinity/codes.hpp>
#include <asset/infinity/tileset.hpp>

#include "image/image_ops.hpp"
#include "infinity/tis_format.hpp"
#include "runtime/infinity/builders.hpp"
#include "support/files.hpp"

namespace asset::test {
namespace {

using namespace infinity;

Tileset tileset_of(const Bytes& tis, LogSink* log = nullptr) {
  return value_of(load_pages(value_of(parse_tis(tis, log)), "AR0100.TIS"));
}

TEST_CASE("tiles of both kinds decode at every size") {
  const int side = GENERATE(64, 128, 256, 512);
  const std::vector<Halves> tiles{{red, hole}, {blue, yellow}};
  MemoryFiles files;
  files.put("PAL.TIS", palette_tis(tiles, side));
  files.put("AR0100.TIS", pvrz_tis({{7, 0, 0}, {7, side, 0}}, side));
  files.put("A010007.PVRZ", page_of(tiles, side));
  for (const char* name : {"PAL.TIS", "AR0100.TIS"}) {
    const Tileset tileset = value_of(load_tileset(name, {.files = &files}));
    REQUIRE(tileset.tile_count() == 2);
    for (const int i : {0, 1}) CHECK(tileset.tile(i) == picture_of(tiles[i], side));
    const Rect part{side / 2 - 3, 5, 7, 2};
    CHECK(tileset.tile(1, part) == crop(picture_of(tiles[1], side), part));
  }
}

TEST_CASE("only the key at index 0 is a hole, whatever the spare byte") {
  const Bytes file = palette_tis({{hole, color_key}});
  DiagnosticList log;
  CHECK(tileset_of(file, &log).tile(0) == picture_of({hole, color_key}, 64));
  REQUIRE(codes_in(log.items()) == "T112");
  CHECK(mentions(log.items()[0].cause, "tile 0"));
  CHECK(tileset_of(with_u32(file, 24, 0xFF00FF00)).tile(0).at(0, 0) == hole);
  CHECK(tileset_of(with_u32(file, 24, 0x0004E204)).tile(0).at(0, 0) == Rgba{4, 226, 4, 255});
}

TEST_CASE("NULs in the signature and bytes after the last tile are accepted") {
  Bytes file = palette_tis({{red, blue}});
  for (const int space : {3, 6, 7}) file[space] = std::byte{0};
  file.resize(file.size() + 8);
  DiagnosticList log;
  CHECK(tileset_of(file, &log).tile(0) == picture_of({red, blue}, 64));
  CHECK(log.items().empty());
}

TEST_CASE("without a header, 15,360 bytes are told apart by their content") {
  const Tis palette =
      value_of(parse_tis(without_header(palette_tis({{red, red}, {red, red}, {red, red}}))));
  CHECK((palette.kind == TisKind::palette && palette.tile_count == 3 && !palette.has_header));
  const Tis table = value_of(parse_tis(without_header(pvrz_tis(Records(1280, {1, 64, 0})))));
  CHECK((table.kind == TisKind::pvrz && table.tile_count == 1280 && !table.has_header));
  CHECK(value_of(parse_tis(Bytes(15'360))).kind == TisKind::palette);
}

TEST_CASE("a header that contradicts itself is refused") {
  const Bytes file = pvrz_tis({{0, 0, 0}});
  for (const std::uint32_t length : {0U, 11U, 5119U, 1024U + 192 * 192, 0xFFFFFFFFU})
    CHECK(code_of(parse_tis(with_u32(file, 0x0C, length))) == codes::infinity_damaged);
  CHECK(code_of(parse_tis(with_u32(file, 0x08, 0))) == codes::infinity_damaged);
  CHECK(code_of(parse_tis(with_u32(file, 0x10, 8))) == codes::infinity_damaged);
  CHECK(code_of(parse_tis(with_u32(file, 0x10, 0xFFFFFFFF))) == codes::infinity_truncated);
  CHECK(value_of(parse_tis(with_u32(file, 0x08, 0xFFFFFFFF))).tile_count == 1);
}

TEST_CASE("the packed forms that no engine reads are named") {
  for (const auto& [signature, name] : {std::pair{"TBC V1.0", "TBC"}, {"TIZ0....", "TIZ"}}) {
    const auto tis = parse_tis(bytes_of(signature + std::string(5112, '\0')));
    CHECK(code_of(tis) == codes::wrong_kind);
    CHECK(mentions(to_string(tis.error()), name));
  }
}

TEST_CASE("every truncation of a TIS keeps its whole tiles and warns, or is refused") {
  CHECK(code_of(parse_tis({})) == codes::file_empty);
  for (const Bytes& file :
       {pvrz_tis({{0, 0, 0}, {0, 64, 0}}), palette_tis({{red, blue}, {blue, red}})}) {
    const std::size_t record = (file.size() - 24) / 2;
    for (std::size_t length = 1; length < file.size(); ++length) {
      DiagnosticList log;
      const auto tis = parse_tis(first_bytes(file, length), &log);
      if (length < 24 + record) {
        REQUIRE(code_of(tis) == codes::infinity_truncated);
      } else {
        REQUIRE(value_of(tis).tile_count == 1);
        REQUIRE(codes_in(log.items()) == "T101");
      }
    }
  }
}

TEST_CASE("a page's name drops the second character of its tileset's") {
  CHECK(page_name("AR2600", 3) == "A260003");
  CHECK(page_name("AR2600N", 12) == "A2600N12");
  CHECK(page_name("a7#1fd", 0) == "a#1fd00");
  CHECK(page_name("A", 99) == "A99");
  CHECK(page_name("\xC3\x96\xC3\xA9"
                  "de",
                  1) ==
        "\xC3\x96"
        "de01");
}

TEST_CASE("pages are found in any letter case and in other folders") {
  const ScratchFolder folder;
  folder.write("area/ar0100.tis", pvrz_tis({{0, 0, 0}, {1, 0, 0}}));
  folder.write("area/A010000.Pvrz", page_of({{red, red}}));
  folder.write("pages/a010000.PVRZ", page_of({{white, white}}));
  folder.write("pages/a010001.PVRZ", page_of({{blue, blue}}));
  const Tileset tileset =
      value_of(load_tileset(folder / "area/ar0100.tis", {.search_folders = {folder / "pages"}}));
  CHECK(tileset.tile(0).at(0, 0) == red);
  CHECK(tileset.tile(1).at(0, 0) == blue);
}

TEST_CASE("tiles may lie off the block grid, share a rectangle, or be black with no page") {
  MemoryFiles files;
  files.put("AR0100.TIS", pvrz_tis({{0, 33, 0}, {0, 33, 0}, {-1, -5, 70'000}}));
  files.put("A010000.PVRZ", page_of({{red, blue}, {blue, yellow}}));
  const Tileset tileset = value_of(load_tileset("AR0100.TIS", {.files = &files}));
  CHECK(tileset.tile(0).at(62, 9) == blue);
  CHECK(tileset.tile(0).at(63, 9) == yellow);
  CHECK(tileset.tile(1) == tileset.tile(0));
  CHECK(tileset.tile(2) == Image({64, 64}, black));
}

TEST_CASE("every bad page is reported with its tiles, which are black only on request") {
  MemoryFiles files;
  files.put("AR0100.TIS",
            pvrz_tis({{0, 0, 0}, {0, 1, 0}, {0, 0, INT32_MAX}, {1, 0, 0}, {2, 0, 0}, {255, 0, 0}}));
  files.put("A010000.PVRZ", page_of({{red, red}}));
  files.put("A010002.PVRZ", first_bytes(page_of({{red, red}}), 20));
  const auto strict = load_tileset("AR0100.TIS", {.files = &files});
  REQUIRE_FALSE(strict.ok());
  const auto faults = strict.error().diagnostics();
  REQUIRE(codes_in(faults) == "T108 T106 T101 T107");
  const std::pair<const char*, const char*> named[] = {{"A010000.PVRZ", "tiles 1, 2"},
                                                       {"A010001.PVRZ", "tile 3"},
                                                       {"A010002.PVRZ", "tile 4"},
                                                       {"255", "tile 5"}};
  for (std::size_t i = 0; i < faults.size(); ++i) {
    const std::string text = to_string(faults[i]);
    CAPTURE(text);
    for (const char* part : {"AR0100.TIS", named[i].first, named[i].second})
      CHECK(mentions(text, part));
  }

  DiagnosticList log;
  const Tileset tileset =
      value_of(load_tileset("AR0100.TIS", {.files = &files, .log = &log, .lenient = true}));
  CHECK(codes_in(log.items()) == codes_in(faults));
  CHECK_FALSE(log.has_errors());
  for (int i = 0; i < 6; ++i) CHECK(tileset.tile(i) == Image({64, 64}, i == 0 ? red : black));
}

TEST_CASE("an assumed tile size replaces a guess, but not a header") {
  MemoryFiles files;
  DiagnosticList log;
  files.put("BARE.TIS", without_header(pvrz_tis({{-1, 0, 0}})));
  files.put("STATED.TIS", pvrz_tis({{-1, 0, 0}}, 128));
  const TilesetOptions options{.files = &files, .log = &log, .assumed_tile_size = 256};
  CHECK(value_of(load_tileset("BARE.TIS", options)).tile_px() == 256);
  CHECK(value_of(load_tileset("STATED.TIS", options)).tile_px() == 128);
  CHECK(log.items().empty());
}

}  // namespace
}  // namespace asset::test
