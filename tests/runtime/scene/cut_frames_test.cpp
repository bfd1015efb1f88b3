#include <asset/draw/codes.hpp>
#include <asset/raster/software_backend.hpp>
#include <asset/scene/clip_bounds.hpp>
#include <asset/scene/crowd_clips.hpp>
#include <asset/scene/map_drawer.hpp>
#include <cmath>
#include <limits>
#include <map>

#include "pipeline/maps/bake/bake_map.hpp"
#include "runtime/draw/random_cuts.hpp"
#include "sprite/atlas_storage.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace asset::test {
namespace {

/// An atlas whole and cut, on one set of textures.
struct BothLayouts {
  SoftwareBackend backend;
  Atlas whole;
  Atlas cut;
  std::vector<Texture> pages;
  DrawContext context;

  BothLayouts(const LoadedAtlas& art, Random& random, Size target = seam_target)
      : backend(target), whole(art.atlas) {
    LoadedAtlas pieces = cut_at_random(art, random);
    cut = pieces.atlas;
    pages = value_of(create_textures(backend, std::move(pieces.pages)));
  }

  /// Counts the pixels that differ by more than rounding when `draw` is given each atlas.
  template <class Draw>
  int count_differences(Sampling sampling, Draw draw) {
    const auto picture_of = [&](const Atlas& atlas) {
      backend.clear();
      context.set_sampling(sampling);
      draw(atlas);
      value_of(context.render(backend));
      return backend.target();
    };
    const Image expected = picture_of(whole);
    const Image picture = picture_of(cut);
    REQUIRE_FALSE(expected == Image(expected.size()));
    int count = 0;
    for (std::size_t i = 0; i < picture.pixels().size(); ++i) {
      const Rgba a = picture.pixels()[i];
      const Rgba b = expected.pixels()[i];
      count += a != b && difference(a, b) > 3 ? 1 : 0;
    }
    return count;
  }
};

TEST_CASE("in software, a cut frame shows no seam under any transform") {
  SoftwareBackend backend(seam_target);
  require_no_seams(
      backend,
      [&](DrawContext& context) {
        backend.clear({0, 0, 0, 255});
        value_of(context.render(backend));
        return backend.target();
      },
      120);
}

TEST_CASE("a filtered cut frame equals the whole one on a light layer of fewer pixels") {
  Random random(5);
  for (int round = 0; round < 20; ++round) {
    BothLayouts art(random_sprite(random, false), random);
    art.context.set_lighting(Lighting{.ambient = {0, 0, 0, 255}, .divisor = 2});
    const auto draw = [&](const Atlas& atlas) {
      art.backend.clear({255, 255, 255, 255});
      art.context.set_layer(Layer::light);
      art.context.draw(surface_of(atlas, art.pages, FrameId{0}), Vec2{41, 41});
    };
    CHECK(art.count_differences(Sampling::bilinear, draw) == 0);
  }
}

// This is what makes every rasteriser cover each pixel once.
TEST_CASE("each inner edge of a turned frame belongs to two triangles, also between its strips") {
  Random random(2);
  for (int round = 0; round < 60; ++round) {
    BothLayouts art(random_sprite(random, true), random, {});
    const Surface surface = surface_of(art.cut, art.pages, FrameId{0});
    Surface left = surface;
    Surface right = surface;
    left.texels.width = random.between(1, surface.texels.width);
    right.texels.x = left.texels.width;
    right.texels.width -= left.texels.width;
    right.offset.x += left.texels.width;
    art.context.rotate(static_cast<float>(random.between(1, 89)));
    art.context.draw(left, {3, 4});
    art.context.draw(right, {3, 4});
    value_of(art.context.finish());

    const DrawList list = art.context.list();
    std::map<std::array<float, 4>, int> unpaired;
    for (const Batch& batch : list.color) {
      for (std::size_t i = 0; i < batch.indices.size(); ++i) {
        const auto corner = [&](std::size_t step) {
          return list.vertices[batch.indices[i / 3 * 3 + (i + step) % 3]].position;
        };
        const Vec2 from = corner(0), to = corner(1), third = corner(2);
        REQUIRE((to.x - from.x) * (third.y - from.y) > (to.y - from.y) * (third.x - from.x));
        ++unpaired[{from.x, from.y, to.x, to.y}];
        --unpaired[{to.x, to.y, from.x, from.y}];
      }
    }
    double outline = 0;
    for (const auto& [edge, count] : unpaired)
      outline += std::max(count, 0) * double{std::hypot(edge[2] - edge[0], edge[3] - edge[1])};
    CAPTURE(round);
    REQUIRE(std::abs(outline - 2 * (surface.texels.width + surface.texels.height)) < 0.01);
  }
}

TEST_CASE("a cut frame is mirrored, cropped, sliced and played as the whole one") {
  Random random(3);
  for (int round = 0; round < 16; ++round) {
    BothLayouts art(random_sprite(random, false), random);
    const Sampling sampling = round % 2 == 0 ? Sampling::nearest : Sampling::bilinear;
    CAPTURE(round);
    CHECK(art.count_differences(sampling, [&](const Atlas& atlas) {
      Surface surface = surface_of(atlas, art.pages, FrameId{0});
      surface.flip_x = (round & 2) != 0;
      surface.flip_y = (round & 4) != 0;
      surface.texels.x += 2;
      surface.texels.width -= 3;
      art.context.set_color({200, 255, 100, 220});
      art.context.draw(surface, {1.25F, 2.25F});
      NineSlice slice = nine_slice_of(atlas, art.pages, FrameId{0});
      slice.borders = {12, 12, 12, 12};
      art.context.draw_nine_slice(slice, {60, 0, 96, 96});
      const ClipPlayer west(atlas, ClipId{0}, Direction::w);
      draw_clip(art.context, atlas, art.pages, west, {{50, 110}, -1, 90, {2, 1}});
    }) == 0);
    CHECK(clip_bounds(art.cut, {art.cut, ClipId{0}}) ==
          clip_bounds(art.whole, {art.whole, ClipId{0}}));
  }
}

TEST_CASE("a crowd of cut and whole frames keeps its order, and allocates nothing once warm") {
  Random random(4);
  LoadedAtlas loaded = random_sprite(random, false);
  Manifest two = AtlasStorage::of(loaded.atlas).manifest;
  two.frames.emplace_back(two.frames[0]).flip_y = true;  // So it stays whole.
  two.clips.push_back({.tracks = {{.frames = {{FrameId{1}, 1}}}}});
  loaded.atlas = make_atlas(std::move(two));
  BothLayouts art(loaded, random);
  std::vector<ClipPlayer> players;
  std::vector<ClipPlacement> placements;
  for (int i = 0; i < 40; ++i) {
    players.emplace_back(art.whole, ClipId{random.one_in(3) ? 0U : 1U},
                         random.one_in(2) ? Direction::w : Direction::e);
    placements.push_back(
        {{static_cast<float>(random.between(0, 160)), static_cast<float>(random.between(0, 160))},
         random.between(0, 5)});
  }
  CHECK(art.count_differences(Sampling::nearest, [&](const Atlas& atlas) {
    value_of(CrowdClips::create(atlas, art.pages)).draw(art.context, players, placements);
  }) == 0);
  const auto frames = art.context.list().frames;
  CHECK(std::ranges::count(frames, FrameId{0}) + std::ranges::count(frames, FrameId{1}) ==
        std::ssize(art.context.list().vertices));

  const CrowdClips crowd = value_of(CrowdClips::create(art.cut, art.pages));
  bool finished = true;
  const auto draw_turned = [&] {
    art.context.rotate(30);
    crowd.draw(art.context, players, placements);
    finished &= art.context.finish().ok();
  };
  draw_turned();
  draw_turned();
  CHECK(allocations_in(draw_turned) == 0);
  CHECK(finished);
}

TEST_CASE("a cut frame reports a missing page, a small texture and a place that is not finite") {
  Random random(5);
  BothLayouts art(random_sprite(random, false), random);
  const auto fault_at = [&](std::span<const Texture> pages, Vec2 position) {
    art.context.draw(surface_of(art.cut, pages, FrameId{0}), position);
    return code_of(art.context.finish());
  };
  const auto without_last = std::span(art.pages).first(2);
  CHECK(fault_at(without_last, {}) == codes::missing_texture);
  CHECK(code_of(CrowdClips::create(art.cut, without_last)) == codes::missing_texture);
  CHECK(fault_at(art.pages, {std::numeric_limits<float>::infinity(), 0}) ==
        codes::coordinate_not_finite);
  art.pages[1].size = {2, 2};
  CHECK(fault_at(art.pages, {}) == codes::surface_outside_texture);
}

TEST_CASE("a map of cut tiles and objects draws as one of whole ones, and outlives its atlas") {
  const ScratchFolder folder;
  DiagnosticList log;
  Progress progress;
  Job job(log, progress, {.threads = 1});
  value_of(bake_map(fixture("landscape/landscape.tmx"), folder / "m", {}, job));
  const TileMap map = value_of(load_map(folder / "m.map.json"));
  const LoadedAtlas loaded = value_of(map.load_atlas());
  Random random(6);
  BothLayouts art(loaded, random, {480, 320});
  const RectF all = value_of(MapDrawer::create(map, art.whole, art.pages)).bounds(map);
  for (const Sampling sampling : {Sampling::nearest, Sampling::bilinear}) {
    CHECK(art.count_differences(sampling, [&](const Atlas& atlas) {
      MapDrawer drawer = value_of(MapDrawer::create(
          map, make_atlas(Manifest(AtlasStorage::of(atlas).manifest)), std::vector(art.pages)));
      std::array actors{Actor{{6.5F, 6.5F}}};
      art.context.translate({240.25F - std::round(all.x + all.width / 2),
                             160.25F - std::round(all.y + all.height / 2)});
      drawer.draw(art.context, map, {.visible = all, .time_us = 700'000}, actors);
    }) == 0);
  }
}

}  // namespace
}  // namespace asset::test
