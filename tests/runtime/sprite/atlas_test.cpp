#include <asset/core/codes.hpp>
#include <asset/sprite/atlas.hpp>
#include <asset/sprite/codes.hpp>

#include "image/image_ops.hpp"
#include "pipeline/picture/png/png_encode.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

constexpr std::string_view sound_manifest = R"({"format": "libasset.atlas", "version": 1,
 "pages": [{"image": "hero-0.png", "width": 256, "height": 120}],
 "frames": {
  "walk_1": {"page": 0, "rect": [22, 0, 30, 21], "offset": [5, 2], "size": [32, 32], "rotated": true},
  "walk_0": {"page": 0, "rect": [0, 0, 20, 31], "offset": [6, 1], "size": [32, 32]}},
 "clips": {
  "walk": {"mode": "loop", "anchor": [16, 30.5],
           "frames": [{"frame": "walk_0", "durationMs": 100}, {"frame": "walk_1", "durationMs": 2.5}],
           "markers": [{"name": "step", "frame": 1}]}}})";

std::string manifest_with(std::string_view before, std::string_view after) {
  std::string text(sound_manifest);
  REQUIRE(mentions(text, before));
  return text.replace(text.find(before), before.size(), after);
}

Code fault_of(std::string_view before, std::string_view after) {
  return code_of(parse_atlas(bytes_of(manifest_with(before, after))));
}

TEST_CASE("a frame's id is its rank among the names") {
  const Atlas atlas = value_of(parse_atlas(bytes_of(sound_manifest)));
  CHECK(value_of(atlas.find_frame("walk_1")) == FrameId{1});
  CHECK(atlas.frame(FrameId{1}).trimmed_rect() == Rect{5, 2, 21, 30});
  const Clip& walk = atlas.clip(value_of(atlas.find_clip("walk")));
  CHECK(walk.tracks.at(0).frames.at(1).duration_us == 2500);
  CHECK(anchor_of(atlas.frame(FrameId{0}), &walk) == Vec2{16, 30.5});
  CHECK(anchor_of(atlas.frame(FrameId{0})) == Vec2{16, 32});
  CHECK(mentions(to_string(atlas.find_clip("wlak").error()), "did you mean \"walk\""));
}

TEST_CASE("a manifest's reader passes over keys that it does not know") {
  CHECK(parse_atlas(bytes_of(manifest_with("\"mode\"", "\"later\": [{}], \"mode\""))).ok());
}

TEST_CASE("each kind of damage to a manifest has its own error") {
  CHECK(fault_of("\"version\": 1", "\"version\": 4") == codes::newer_version);
  CHECK(fault_of("libasset.atlas", "libasset.map") == codes::wrong_kind);
  CHECK(fault_of("hero-0.png", "../hero-0.png") == codes::unsafe_path);
  CHECK(fault_of("\"page\": 0", "\"page\": 1") == codes::frame_outside_page);
  CHECK(fault_of("[22, 0, 30", "[227, 0, 30") == codes::frame_outside_page);
  CHECK(fault_of("[6, 1]", "[6, 2]") == codes::frame_outside_page);
  CHECK(fault_of("[6, 1]", "[6, 1e99]") == codes::json_bad_value);
  CHECK(fault_of("\"walk_0\": {", "\"walk_1\": {") == codes::json_duplicate_key);
  CHECK(fault_of("\"frame\": \"walk_0\"", "\"frame\": \"run\"") == codes::unknown_frame);
  CHECK(fault_of("\"durationMs\": 100", "\"durationMs\": 0") == codes::json_bad_value);
  CHECK(fault_of("\"frame\": 1", "\"frame\": 2") == codes::clip_invalid);
}

Result<Atlas> atlas_with_pieces(std::string_view pieces, std::string_view more = "") {
  return parse_atlas(bytes_of(concat(R"({"format": "libasset.atlas", "version": 3,
    "pages": [{"image": "a.png", "width": 20, "height": 20}, {"image": "b.png", "width": 9, "height": 9}],
    "frames": {"a": {"size": [300, 12], )",
                                     more, R"("pieces": [)", pieces, "]}}}")));
}

constexpr std::string_view first_piece = R"({"page": 1, "rect": [1, 1, 6, 4], "offset": [5, 2]})";

TEST_CASE("a cut frame has its pieces' bounds, and a whole frame is its own piece") {
  const Atlas cut = value_of(atlas_with_pieces(
      concat(first_piece, R"(, {"page": 0, "rect": [9, 8, 4, 5], "offset": [3, 6]})")));
  CHECK(cut.frames()[0].trimmed_rect() == Rect{3, 2, 8, 9});
  const auto list_of = [](const Frame& frame) {
    const FramePieces pieces(frame);
    return std::vector(pieces.begin(), pieces.end());
  };
  CHECK(list_of(cut.frames()[0]) ==
        std::vector<FramePiece>{{1, {1, 1, 6, 4}, {5, 2}}, {0, {9, 8, 4, 5}, {3, 6}}});
  const Atlas whole = value_of(parse_atlas(bytes_of(sound_manifest)));
  CHECK(list_of(whole.frames()[0]) == std::vector<FramePiece>{{0, {0, 0, 20, 31}, {6, 1}}});
}

TEST_CASE("pieces lie on their pages and their canvas, apart, and are at most 256") {
  const auto fault_with = [](std::string_view second) {
    return code_of(atlas_with_pieces(concat(first_piece, ", ", second)));
  };
  CHECK(fault_with(R"({"page": 0, "rect": [1, 1, 2, 2], "offset": [10, 5]})") ==
        codes::pieces_invalid);
  for (const char* outside : {R"({"page": 2, "rect": [1, 1, 2, 2], "offset": [0, 0]})",
                              R"({"page": 1, "rect": [8, 1, 2, 2], "offset": [0, 0]})",
                              R"({"page": 0, "rect": [1, 1, 0, 2], "offset": [0, 0]})",
                              R"({"page": 0, "rect": [1, 1, 2, 2], "offset": [0, 11]})"})
    CHECK(fault_with(outside) == codes::frame_outside_page);
  CHECK(code_of(atlas_with_pieces("")) == codes::pieces_invalid);
  for (const char* key : {R"("page": 0, )", R"("rotated": true, )", R"("flipX": true, )"})
    CHECK(code_of(atlas_with_pieces(first_piece, key)) == codes::pieces_invalid);

  std::string many(first_piece);
  for (int x = 1; x < 256; ++x)
    many += concat(R"(, {"page": 0, "rect": [1, 1, 1, 1], "offset": [)", x, ", 0]}");
  CHECK(atlas_with_pieces(many).ok());
  CHECK(code_of(atlas_with_pieces(concat(many, ", ", first_piece))) == codes::over_limit);
}

TEST_CASE("a frame of a grid sheet must be its cell") {
  const auto sheet_with_x = [](int x) {
    return parse_atlas(bytes_of(concat(R"({"format": "libasset.atlas", "version": 1,
      "pages": [{"image": "a.png", "width": 20, "height": 8, "layout": {"frameWidth": 8,
        "frameHeight": 8, "columns": 2, "rows": 1, "frameSpacing": 2, "sheetBorder": 0}}],
      "frames": {"a": {"page": 0, "cell": 1, "offset": [0, 0], "size": [8, 8], "rect": [)",
                                       x, ", 0, 8, 8]}}}")));
  };
  CHECK(sheet_with_x(10).ok());
  CHECK(code_of(sheet_with_x(8)) == codes::frame_not_its_cell);
}

TEST_CASE("a manifest with random damage is refused, or still sound") {
  for (std::size_t length = 0; length < sound_manifest.size(); ++length)
    CHECK_FALSE(parse_atlas(bytes_of(sound_manifest.substr(0, length))).ok());

  Random random(21);
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string text(sound_manifest);
    for (int changes = random.between(1, 2); changes > 0; --changes)
      text[random.next() % text.size()] = "0123456789-e.\"[]{},x"[random.between(0, 19)];
    const auto atlas = parse_atlas(bytes_of(text));
    if (!atlas) continue;
    ++accepted;
    for (const Frame& frame : atlas->frames()) {
      REQUIRE(frame.page < atlas->pages().size());
      REQUIRE(contains(rect_at({}, atlas->pages()[frame.page].size), frame.rect));
      REQUIRE(contains(rect_at({}, frame.size), frame.trimmed_rect()));
    }
  }
  CHECK(accepted > 100);
}

TEST_CASE("pages load through the game's reader, premultiplied and checked") {
  const Image page({256, 120}, {200, 100, 0, 128});
  MemoryFiles files;
  const auto put_page = [&](const Image& image) {
    files.put("art/hero-0.png", encode_png(image, Effort::fast, Workers(1)));
  };
  files.put("art/hero.atlas.json",
            bytes_of(manifest_with("\"width\"",
                                   concat("\"crc32\": ", pixel_crc32(page), ", \"width\""))));
  const auto load = [&](bool verify) {
    return load_atlas("art/hero.atlas.json", {&files, verify});
  };

  CHECK(code_of(load(true)) == codes::file_missing);
  put_page(page);
  CHECK(value_of(load(true)).pages.at(0).at(3, 3) == Rgba{100, 50, 0, 128});
  const LoadOptions straight{.files = &files, .straight_alpha = true};
  CHECK(value_of(load_atlas("art/hero.atlas.json", straight)).pages.at(0) == page);
  put_page(Image({256, 120}));
  CHECK(code_of(load(true)) == codes::checksum_mismatch);
  CHECK(load(false).ok());
  put_page(Image({256, 121}));
  CHECK(code_of(load(false)) == codes::page_size_mismatch);
}

TEST_CASE("premultiplied files load with either kind of alpha") {
  MemoryFiles files;
  files.put("hero-0.png", encode_png(Image({256, 120}, {51, 17, 0, 51}), Effort::fast, Workers(1)));
  files.put("a.json", bytes_of(manifest_with("\"pages\"", "\"premultiplied\": true, \"pages\"")));
  const auto texel = [&](bool straight) {
    return value_of(load_atlas("a.json", {&files, true, straight})).pages.at(0).at(0, 0);
  };
  CHECK(texel(false) == Rgba{51, 17, 0, 51});
  CHECK(texel(true) == Rgba{255, 85, 0, 51});
}

}  // namespace
}  // namespace asset::test
