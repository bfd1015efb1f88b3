#include <asset/anim/animator.hpp>
#include <asset/raster/software_backend.hpp>
#include <asset/scene/draw_clip.hpp>
#include <cmath>

#include "image/image_ops.hpp"
#include "image/png.hpp"
#include "pipeline/sprites/pack/pack_atlas.hpp"
#include "pipeline/sprites/pack/write/write_atlas.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace asset::test {
namespace {

constexpr Vec2 stage_centre{64, 64};

/// The hero as a game has it, on a stage of 128 px.
class HeroOnStage {
 public:
  HeroOnStage() {
    const ScratchFolder folder;
    DiagnosticList log;
    Progress silent;
    Job job(log, silent);
    const std::filesystem::path recipe = fixture("hero/hero.pack.json");
    PackedAtlas packed = *pack_atlas(*gather_recipe({&recipe, 1}, {}, job), job);
    OutputSet outputs(folder / "h.atlas.json", job);
    REQUIRE(add_atlas({&packed, 1}, folder / "h.atlas.json", {.effort = Effort::fast}, outputs, job)
                .ok());
    REQUIRE(outputs.commit().ok());
    LoadedAtlas loaded = *load_atlas(folder / "h.atlas.json");
    atlas_ = std::move(loaded.atlas);
    pages_ = *create_textures(backend_, std::move(loaded.pages));
    bound_ = *BoundMachine::bind(*load_machine(fixture("hero/player.machine.json")), atlas_);
  }

  [[nodiscard]] Image after(std::string_view event, Direction facing, float degrees = 0) {
    Animator hero(*bound_, facing);
    hero.send(*bound_, *bound_->machine().find_event(event));
    DrawContext context;
    draw_clip(context, atlas_, pages_, hero.player(),
              {.position = stage_centre, .rotation_degrees = degrees});
    backend_.clear({});
    REQUIRE(context.render(backend_).ok());
    return backend_.target();
  }

 private:
  Atlas atlas_;
  SoftwareBackend backend_{{128, 128}};
  std::vector<Texture> pages_;
  std::optional<BoundMachine> bound_;
};

/// The mean place of the opaque pixels from row `top` down, from the stage's centre.
Vec2 centre_of_pixels(const Image& picture, int top = 0) {
  Vec2 sum;
  float count = 0;
  for (int y = top; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (picture.at(x, y).a != 255) continue;
      sum = sum + Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      ++count;
    }
  }
  REQUIRE(count > 0);
  return sum * (1 / count) - stage_centre;
}

TEST_CASE("the feet stay on one spot on canvases of different sizes, facing either way") {
  HeroOnStage hero;
  for (const auto& [event, strip, canvas, feet] :
       {std::tuple{"attackAnimation", "hero/idle.png", Size{48, 48}, Point{24, 46}},
        {"meleeSwing", "hero/melee.png", {72, 56}, {30, 52}},
        {"chargeStart", "hero/bow_draw.png", {60, 52}, {22, 49}}}) {
    INFO(event);
    const Image right = hero.after(event, Direction::e);
    const Image left = hero.after(event, Direction::w);
    Image art = *decode_png(*DiskFileReader().read(fixture(strip)));
    premultiply(art.pixels());
    Image wanted({128, 128});
    copy_pixels(art, rect_at({}, canvas), wanted, {64 - feet.x, 64 - feet.y});
    CHECK(pixel_crc32(right) == pixel_crc32(wanted));
    // The soles are the row above the anchor, and nothing lies below.
    CHECK(centre_of_pixels(right, 63).y == -0.5F);
    int unlike = 0;
    for (int y = 0; y < 128; ++y) {
      for (int x = 0; x < 128; ++x) unlike += left.at(x, y) == right.at(127 - x, y) ? 0 : 1;
    }
    CHECK(unlike == 0);
  }
}

TEST_CASE("the grapple pose turns along a rope, about the hand") {
  HeroOnStage hero;
  for (const Direction facing : {Direction::e, Direction::w}) {
    const Image upright = hero.after("grappleAttach", facing);
    const Vec2 body = centre_of_pixels(upright);
    REQUIRE(body.y > 4);
    const Image quarter = hero.after("grappleAttach", facing, 90);
    int unlike = 0;
    for (int y = 0; y < 128; ++y) {
      for (int x = 0; x < 128; ++x) unlike += quarter.at(127 - y, x) == upright.at(x, y) ? 0 : 1;
    }
    CHECK(unlike == 0);

    const Image swung = hero.after("grappleAttach", facing, 30);
    const Vec2 found = centre_of_pixels(swung);
    const float cos = std::sqrt(3.0F) / 2;
    CHECK(std::abs(found.x - (body.x * cos - body.y / 2)) < 0.3F);
    CHECK(std::abs(found.y - (body.x / 2 + body.y * cos)) < 0.3F);
    CHECK(swung.at(64, 64).a == 255);
  }
}

}  // namespace
}  // namespace asset::test
