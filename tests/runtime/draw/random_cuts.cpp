#include "runtime/draw/random_cuts.hpp"

#include <algorithm>
#include <cmath>

#include "sprite/atlas_storage.hpp"
#include "support/catch.hpp"

namespace asset::test {
namespace {

template <class Visit>
void for_each_texel(const Rect& rect, Visit visit) {
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int x = rect.x; x < rect.right(); ++x) visit(x, y);
  }
}

// Not by straight cuts, so that every kind of junction occurs.
std::vector<Rect> random_cover(const Image& page, const Rect& rect, Random& random) {
  std::vector<Rect> parts;
  const int reach = std::max(rect.width, rect.height) / random.between(1, 4) + 1;
  for_each_texel(rect, [&](int x, int y) {
    const bool holds_bounds =
        (x == rect.x && y == rect.y) || (x == rect.right() - 1 && y == rect.bottom() - 1);
    const auto covers = [&](const Rect& part) { return contains(part, Rect{x, y, 1, 1}); };
    if ((page.at(x, y).a == 0 && !holds_bounds) || std::ranges::any_of(parts, covers)) return;
    Rect part = intersection({x, y, random.between(1, reach), random.between(1, reach)}, rect);
    for (const Rect& other : parts) {
      if (!intersection(part, other).empty()) part.width = other.x - x;
    }
    parts.push_back(part);
  });
  return parts;
}

/// Fills a page in rows. Texels that belong to no piece are magenta.
class ShelfPage {
 public:
  Point add_with_ring(const Image& from, const Rect& part) {
    if (next_.x + part.width + 3 > width_) next_ = {1, bottom_};
    const Point corner{next_.x + 1, next_.y + 1};
    for_each_texel({-1, -1, part.width + 2, part.height + 2}, [&](int x, int y) {
      texels_.emplace_back(Point{corner.x + x, corner.y + y},
                           from.at(std::clamp(part.x + x, 0, from.width() - 1),
                                   std::clamp(part.y + y, 0, from.height() - 1)));
    });
    next_.x += part.width + 3;
    width_ = std::max(width_, next_.x);
    bottom_ = std::max(bottom_, next_.y + part.height + 3);
    return corner;
  }

  [[nodiscard]] Image image() const {
    Image page({width_, bottom_}, {255, 0, 255, 255});
    for (const auto& [at, texel] : texels_) page.at(at.x, at.y) = texel;
    return page;
  }

 private:
  std::vector<std::pair<Point, Rgba>> texels_;
  Point next_{1, 1};
  int width_ = 200;
  int bottom_ = 1;
};

float random_fraction(Random& random, float least, float most) {
  return least + (most - least) * static_cast<float>(random.between(0, 9973)) / 9973;
}

// By turns: a copy, on half pixels, scaled, in quarter turns, and twice at any angle.
Transform random_transform(Random& random, int round) {
  const int kind = round % 6;
  const auto factor = [&] {
    return (kind < 2 ? 1 : random_fraction(random, 0.4F, 2.5F)) * (random.one_in(3) ? -1.0F : 1.0F);
  };
  const auto place = [&] {
    return kind == 0 ? 80 : kind == 1 ? 80.5F : random_fraction(random, 75, 85);
  };
  const float degrees = kind < 3    ? 0
                        : kind == 3 ? 90 * static_cast<float>(random.between(1, 3))
                                    : random_fraction(random, 0, 360);
  return Transform{.origin = {place(), place()}} * Transform::rotation(degrees) *
         Transform{{factor(), 0}, {0, factor()}, {}} * Transform{.origin = {-30, -30}};
}

/// Says where a rasteriser may round either way: at pixels whose centres lie on the frame's outline
/// or, under nearest sampling, between two texels.
struct Ties {
  Transform map;
  Rect bounds;
  bool between_texels;

  [[nodiscard]] bool at(int x, int y) const {
    constexpr double slack_texels = 1.0 / 32;
    const auto [across, down, origin] = map;
    const double area = double{across.x} * down.y - double{across.y} * down.x;
    const double right = x + 0.5 - origin.x;
    const double below = y + 0.5 - origin.y;
    const auto is_tie = [&](double texel, int first, int end) {
      const double edge = std::round(texel);
      return std::abs(texel - edge) < slack_texels &&
             (between_texels || edge == first || edge == end);
    };
    return is_tie((right * down.y - below * down.x) / area, bounds.x, bounds.right()) ||
           is_tie((below * across.x - right * across.y) / area, bounds.y, bounds.bottom());
  }
};

}  // namespace

LoadedAtlas random_sprite(Random& random, bool plain) {
  const Rect rect{2, 3, random.between(8, 50), random.between(8, 50)};
  Image page({64, 64});
  for_each_texel(rect, [&](int x, int y) {
    page.at(x, y) = plain ? Rgba{255, 255, 255, 128} : Rgba{random.byte(), 255, random.byte(), 160};
  });
  for (int hole = plain ? 0 : 8; hole > 0; --hole) {
    const Rect area{random.between(-5, 45), random.between(-5, 45), random.between(1, 20),
                    random.between(1, 20)};
    for_each_texel(intersection(area, rect), [&](int x, int y) { page.at(x, y) = {}; });
  }
  premultiply(page.pixels());
  const Frame frame{.rect = rect,
                    .offset = {random.between(0, 9), random.between(0, 9)},
                    .size = {60, 60},
                    .anchor = Vec2{24, 33}};
  return {make_atlas({.pages = {{.size = page.size()}},
                      .frames = {frame},
                      .clips = {{.tracks = {{.frames = {{{}, 1}}}}}}}),
          {page}};
}

LoadedAtlas cut_at_random(const LoadedAtlas& whole, Random& random) {
  Manifest manifest = AtlasStorage::of(whole.atlas).manifest;
  std::array<ShelfPage, 2> added;
  for (Frame& frame : manifest.frames) {
    if (frame.rotated || frame.flip_x || frame.flip_y) continue;
    const Image& page = whole.pages[frame.page];
    std::vector<FramePiece> pieces;
    for (const Rect& part : random_cover(page, frame.rect, random)) {
      const std::size_t which = random.one_in(4) ? 1 : 0;
      pieces.push_back(
          {static_cast<std::uint32_t>(whole.pages.size() + which),
           rect_at(added[which].add_with_ring(page, part), part.size()),
           {frame.offset.x + part.x - frame.rect.x, frame.offset.y + part.y - frame.rect.y}});
    }
    set_pieces(frame, std::move(pieces));
  }
  std::vector<Image> pages = whole.pages;
  for (const ShelfPage& page : added)
    manifest.pages.push_back({.size = pages.emplace_back(page.image()).size()});
  return {make_atlas(std::move(manifest)), std::move(pages)};
}

int difference(Rgba a, Rgba b) {
  return std::max(
      {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

void require_no_seams(Backend& backend, const std::function<Image(DrawContext&)>& render,
                      int rounds) {
  Random random(24);
  DrawContext context;
  for (int round = 0; round < rounds; ++round) {
    const bool plain = random.one_in(2);
    const Sampling sampling = random.one_in(3) ? Sampling::nearest : Sampling::bilinear;
    const LoadedAtlas whole = random_sprite(random, plain);
    const LoadedAtlas cut = cut_at_random(whole, random);
    const Transform map = random_transform(random, round);
    const auto pages = value_of(create_textures(backend, cut.pages));
    const auto picture_of = [&](const Atlas& atlas) {
      context.set_sampling(sampling);
      context.draw_transformed(surface_of(atlas, pages, FrameId{0}), map);
      return render(context);
    };
    const Image expected = picture_of(whole.atlas);
    const Image picture = picture_of(cut.atlas);
    for (const Texture& page : pages) backend.destroy_texture(page.id);

    // Plain art has no ties between texels, so there every pixel along a cut counts.
    const Ties ties{map, whole.atlas.frames()[0].trimmed_rect(),
                    sampling == Sampling::nearest && !plain};
    int worst = 0;
    Point worst_at;
    for_each_texel(picture.bounds(), [&](int x, int y) {
      if (picture.at(x, y) == expected.at(x, y) || ties.at(x, y)) return;
      const int apart = difference(picture.at(x, y), expected.at(x, y));
      if (apart > worst) worst_at = {x, y};
      worst = std::max(worst, apart);
    });
    CAPTURE(round, plain, sampling, worst_at.x, worst_at.y);
    // A crack is 128 levels or more, and a double blend 60.
    REQUIRE(worst <= 4);
    REQUIRE_FALSE(expected == Image(seam_target, {0, 0, 0, 255}));
  }
}

}  // namespace asset::test
