#include <algorithm>
#include <asset/draw/draw_context.hpp>
#include <asset/raster/software_backend.hpp>
#include <asset/sprite/atlas.hpp>

#include "bench/generated_art.hpp"
#include "bench/race.hpp"
#include "bench/rows.hpp"
#include "bench/staged_art.hpp"
#include "core/try.hpp"

namespace asset::bench {
namespace {

constexpr Size filled_screen{1920, 1080};
constexpr std::int64_t overdraw = 4;

struct PlacedFrame {
  FrameId frame;
  Transform place;
};

std::vector<PlacedFrame> fill_screen(const Atlas& atlas, bool turned) {
  std::vector<PlacedFrame> sprites;
  std::int64_t area = 0;
  for (std::uint32_t i = 0; area < overdraw * filled_screen.area(); ++i) {
    const auto id = static_cast<FrameId>(mixed(i, 0) % atlas.frames().size());
    const Rect bounds = atlas.frame(id).trimmed_rect();
    area += bounds.size().area();
    Transform place{.origin = {static_cast<float>(mixed(i, 1) % filled_screen.width),
                               static_cast<float>(mixed(i, 2) % filled_screen.height)}};
    if (turned) {
      const float scale = 0.75F + static_cast<float>(mixed(i, 3) % 750) / 1000;
      place = place * Transform{{scale, 0}, {0, scale}, {}} *
              Transform::rotation(static_cast<float>(mixed(i, 4) % 3600) / 10);
    }
    const Point centre{bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
    sprites.push_back({id, place * Transform{.origin = {static_cast<float>(-centre.x),
                                                        static_cast<float>(-centre.y)}}});
  }
  return sprites;
}

FlagValue flag_value(std::string_view flag, std::string text) {
  return {&*std::ranges::find(pack_settings(), flag, &Setting::flag), std::move(text)};
}

/// One layout of the art, ready to draw.
struct PackedLayout {
  Atlas atlas;
  SoftwareBackend backend{filled_screen};
  std::vector<Texture> pages;
  DrawContext context;

  Result<void> pack(const std::filesystem::path& art, const std::string& layout, Job& job) {
    const auto manifest = art.parent_path() / (layout + ".atlas.json");
    // The border keeps a whole frame's edge from being clamped to the page's.
    const std::array flags{flag_value("--layout", layout), flag_value("--border", "1")};
    ASSET_CHECK(pack_folder(art, manifest, job, flags));
    ASSET_TRY(LoadedAtlas loaded, load_atlas(manifest));
    atlas = loaded.atlas;
    ASSET_TRY(pages, create_textures(backend, std::move(loaded.pages)));
    return {};
  }

  Result<void> draw(std::span<const PlacedFrame> sprites, Sampling sampling) {
    context.set_sampling(sampling);
    for (const auto& [frame, place] : sprites)
      context.draw_transformed(surface_of(atlas, pages, frame), place);
    return context.render(backend);
  }
};

std::int64_t count_unlike_pixels(const Image& one, const Image& other, int levels) {
  const Rgba* next = other.pixels().data();
  return std::ranges::count_if(one.pixels(), [&](Rgba a) {
    const Rgba b = *next++;
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b),
                     std::abs(a.a - b.a)}) > levels;
  });
}

template <bool Turned>
Result<cli::Outcome> run_fill(const cli::Arguments& arguments, Job& job) {
  const Scratch scratch;
  const std::filesystem::path art = scratch.path / "art";
  ASSET_CHECK(stage_art(arguments, art, job));
  PackedLayout cut;
  PackedLayout whole;
  ASSET_CHECK(cut.pack(art, "pieces", job));
  ASSET_CHECK(whole.pack(art, "tight", job));

  const std::vector<PlacedFrame> sprites = fill_screen(whole.atlas, Turned);
  const Sampling sampling = Turned ? Sampling::bilinear : Sampling::nearest;
  const auto ours = [&] { return cut.draw(sprites, sampling); };
  const auto peer = [&] { return whole.draw(sprites, sampling); };
  ASSET_CHECK(ours());
  ASSET_CHECK(peer());
  // A pixel's centre on a turned frame's outline may fall on either side.
  const std::int64_t unlike =
      count_unlike_pixels(cut.backend.target(), whole.backend.target(), Turned ? 4 : 0);
  if (unlike > (Turned ? filled_screen.area() / 10'000 : 0))
    return wrong_result(concat(unlike, " pixels differ from those of whole frames"));
  ASSET_TRY(const Times times, race(arguments, ours, peer));
  cli::Outcome outcome = outcome_of(times, "whole frames");
  outcome.json.add("sprites", sprites.size())
      .add("vertices", cut.context.list().vertices.size())
      .add("unlikePixels", unlike);
  return outcome;
}

}  // namespace

cli::Command fill_row() {
  return row("fill", "A fill-bound frame of cut sprites, against whole ones, bit for bit",
             "A folder of PNGs", run_fill<false>);
}

cli::Command fill_turned_row() {
  return row("fill-turned", "The same turned and scaled, bilinear, against whole ones",
             "A folder of PNGs", run_fill<true>);
}

}  // namespace asset::bench
