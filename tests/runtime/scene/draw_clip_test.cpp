#include <asset/draw/codes.hpp>
#include <asset/raster/software_backend.hpp>
#include <asset/scene/crowd_clips.hpp>
#include <limits>
#include <tuple>

#include "sprite/manifest.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

Atlas atlas_showing(const Frame& frame) {
  return make_atlas(Manifest{.pages = {{.size = {12, 12}}},
                             .frames = {frame},
                             .clips = {{.tracks = {{.frames = {{{}, 1}}}}}}});
}

Vec2 as_vec2(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

/// Puts `art` on the page as the manifest describes: mirrored, then turned clockwise.
void store(const Image& art, const Frame& frame, Image& page) {
  for (int y = 0; y < art.height(); ++y) {
    for (int x = 0; x < art.width(); ++x) {
      Point at{frame.flip_x ? art.width() - 1 - x : x, frame.flip_y ? art.height() - 1 - y : y};
      if (frame.rotated) at = {art.height() - 1 - at.y, at.x};
      page.at(frame.rect.x + at.x, frame.rect.y + at.y) = art.at(x, y);
    }
  }
}

TEST_CASE("a trimmed, flipped and rotated frame draws as its art, about its anchor") {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    Image art = random.image({random.between(1, 7), random.between(1, 7)});
    premultiply(art.pixels());
    const Point anchor{random.between(0, 12), random.between(0, 12)};
    Frame frame{.offset = {random.between(0, 5), random.between(0, 5)},
                .size = {12, 12},
                .rotated = random.one_in(2),
                .flip_x = random.one_in(2),
                .flip_y = random.one_in(2),
                .anchor = as_vec2(anchor)};
    frame.rect = rect_at({2, 3}, frame.rotated ? Size{art.height(), art.width()} : art.size());
    Image page({12, 12}, {255, 0, 255, 255});
    store(art, frame, page);

    const bool west = random.one_in(2);
    const Point scale{random.between(1, 3), random.between(1, 3)};
    const int quarter_turns = random.between(0, 3);
    Image expected({80, 80});
    for (int y = 0; y < art.height() * scale.y; ++y) {
      for (int x = 0; x < art.width() * scale.x; ++x) {
        Point at{(frame.offset.x - anchor.x) * scale.x + x,
                 (frame.offset.y - anchor.y) * scale.y + y};
        if (west) at.x = -1 - at.x;
        for (int turn = 0; turn < quarter_turns; ++turn) at = {-1 - at.y, at.x};
        expected.at(40 + at.x, 38 + at.y) = art.at(x / scale.x, y / scale.y);
      }
    }

    const Atlas atlas = atlas_showing(frame);
    SoftwareBackend backend(expected.size());
    DrawContext context;
    context.translate({10, 0});
    const auto pages = value_of(create_textures(backend, {page}));
    // The first sprites of a new context take the general path, and the fourth can take the fast
    // one.
    for (int hidden = round % 2 * 3; hidden > 0; --hidden)
      draw_clip(context, atlas, pages, ClipPlayer(atlas, ClipId{0}), {{-100, 0}});
    draw_clip(context, atlas, pages,
              ClipPlayer(atlas, ClipId{0}, west ? Direction::w : Direction::e),
              {{30, 38}, 0, static_cast<float>(90 * quarter_turns), as_vec2(scale)});
    value_of(context.render(backend));
    CAPTURE(round);
    REQUIRE(backend.target() == expected);
  }
}

TEST_CASE("a clip stands on its bottom centre, at its z, and keeps its frame id") {
  const Atlas atlas = atlas_showing({.rect = {0, 0, 6, 8}, .size = {6, 8}});
  const Texture page{TextureId{1}, {8, 8}};
  DrawContext context;
  context.fill_rect({0, 0, 1, 1});
  draw_clip(context, atlas, {&page, 1}, ClipPlayer(atlas, ClipId{0}), {{20, 30}, -1});
  value_of(context.finish());
  const Batch& batch = context.list().color[0];
  CHECK(context.list().frames[batch.indices[0]] == FrameId{0});
  CHECK(context.list().vertices[batch.indices[0]].position == Vec2{17, 22});
}

TEST_CASE("a crowd gives the list that draw_clip gives for each of its players") {
  Random random(2);
  const std::vector<Texture> pages{{TextureId{1}, {50, 50}}, {TextureId{2}, {40, 60}}};
  // The second texture is larger than its page, as one padded to a power of two is.
  Manifest manifest{.pages = {{.size = {50, 50}}, {.size = {30, 30}}}};
  for (int i = 0; i < 20; ++i) {
    manifest.frames.push_back({.page = static_cast<std::uint32_t>(i % 2),
                               .rect = {i, 20 - i, i % 7, random.between(1, 9)},
                               .offset = {random.between(0, 5), random.between(0, 5)},
                               .size = {15, 15},
                               .rotated = random.one_in(2),
                               .flip_x = random.one_in(2),
                               .flip_y = random.one_in(2)});
  }
  for (int i = 0; i < 6; ++i) {
    Clip clip{.mode = static_cast<ClipMode>(i % 3), .reverse = i >= 3, .anchor = Vec2{3.5, 9}};
    for (const Direction direction : {Direction::n, Direction::e, Direction::s}) {
      clip.tracks.push_back({direction});
      for (int k = random.between(1, 5); k > 0; --k) {
        clip.tracks.back().frames.push_back({static_cast<FrameId>(random.between(0, 19)), 100});
      }
    }
    manifest.clips.push_back(clip);
  }
  const Atlas atlas = make_atlas(std::move(manifest));
  std::vector<ClipPlayer> players;
  std::vector<ClipPlacement> placements;
  for (int i = 0; i < 300; ++i) {
    players.emplace_back(atlas, static_cast<ClipId>(i % 6),
                         static_cast<Direction>(random.between(0, 15)));
    players.back().advance(atlas, random.between(0, 2000));
    const auto real = [&] { return static_cast<float>(random.between(-999, 999)) / 7; };
    placements.push_back(
        {{real(), real()}, random.byte(), i % 2 == 0 ? real() : 0, {real(), real()}});
  }
  placements[101].position.x = std::numeric_limits<float>::infinity();

  DrawContext one_by_one;
  DrawContext at_once;
  const Transform view =
      GENERATE(Transform{{2, 1}, {-1, 3}, {5, 6}}, Transform{{2, 0}, {0, 3}, {5, 6}});
  for (DrawContext* context : {&one_by_one, &at_once}) context->multiply(view);
  for (std::size_t i = 0; i < players.size(); ++i)
    draw_clip(one_by_one, atlas, pages, players[i], placements[i]);
  value_of(CrowdClips::create(atlas, pages)).draw(at_once, players, placements);
  const auto corners_drawn = [](DrawContext& context) {
    CHECK(code_of(context.finish()) == codes::coordinate_not_finite);
    const DrawList list = context.list();
    std::vector<std::tuple<TextureId, FrameId, Vertex>> corners;
    for (const Batch& batch : list.color) {
      for (const std::uint32_t i : batch.indices) {
        corners.emplace_back(batch.texture.id, list.frames[i], list.vertices[i]);
      }
    }
    return corners;
  };
  const auto expected = corners_drawn(one_by_one);
  CHECK(expected.size() > 6 * 200);
  CHECK((corners_drawn(at_once) == expected));
  CHECK(code_of(CrowdClips::create(atlas, std::span(pages).first(1))) == codes::missing_texture);
}

TEST_CASE("a frame whose page has no texture is reported") {
  const Atlas atlas = atlas_showing({.page = 1, .rect = {0, 0, 1, 1}, .size = {1, 1}});
  const Texture page{TextureId{1}, {8, 8}};
  DrawContext context;
  draw_clip(context, atlas, {&page, 1}, ClipPlayer(atlas, ClipId{0}), {});
  CHECK(code_of(context.finish()) == codes::missing_texture);
}

}  // namespace
}  // namespace asset::test
