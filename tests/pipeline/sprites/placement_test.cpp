#include "pipeline/sprites/pack/place/placement.hpp"
#include <algorithm>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

Placement place(std::span<const Piece> pieces, const PackSettings& settings, unsigned threads) {
  DiagnosticList log;
  Progress silent;
  Job job(log, silent, {threads});
  return place_tightly(pieces, {}, value_of(PageRules::from(settings)), settings, job);
}

std::vector<Piece> random_pieces(Random& random, int count, int largest) {
  std::vector<Piece> pieces(count);
  for (Piece& piece : pieces)
    piece.pixels = Image({random.between(1, largest), random.between(1, largest)});
  return pieces;
}

bool keep_their_distance(const Placement& placement, const PackSettings& settings) {
  const auto grown = [](Rect rect, int by) {
    return Rect{rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
  };
  for (const Placement::Spot& spot : placement.spots) {
    const Rect page = rect_at({}, placement.pages.at(spot.page).size);
    if (!contains(page, grown(spot.rect, settings.extrude + settings.border))) return false;
    const Rect reserved = grown(spot.rect, 2 * settings.extrude + settings.padding);
    for (const Placement::Spot& other : placement.spots) {
      if (&other != &spot && other.page == spot.page && !intersection(reserved, other.rect).empty())
        return false;
    }
  }
  return true;
}

TEST_CASE("many small pages are filled tightly, and each holds whole sets") {
  Random random(1);
  const std::vector<Piece> pieces = random_pieces(random, 1200, 30);
  PieceSets sets(pieces.size() / 4);
  for (std::uint32_t i = 0; i < pieces.size(); ++i) sets[i / 4].push_back(i);
  DiagnosticList log;
  Progress silent;
  Job job(log, silent, {1});
  for (const bool rotate : {false, true}) {
    const PackSettings settings{
        .padding = 0, .max_size = {96, 96}, .rotate = rotate, .clips_need_one_page = true};
    const Placement placement =
        place_tightly(pieces, sets, value_of(PageRules::from(settings)), settings, job);
    CHECK(keep_their_distance(placement, settings));
    std::int64_t area = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      REQUIRE(placement.spots[i].page == placement.spots[i / 4 * 4].page);
      REQUIRE(placement.spots[i].rect.size().area() == pieces[i].pixels.size().area());
      area += pieces[i].pixels.size().area();
    }
    CHECK(std::ssize(placement.pages) * 96 * 96 < area * 5 / 4);
  }
}

TEST_CASE("sprites never overlap or leave their page, whatever the settings") {
  for (int seed = 0; seed < 40; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const PackSettings settings{.padding = random.between(0, 3),
                                .border = random.between(0, 3),
                                .extrude = random.between(0, 2),
                                .max_size = {random.between(64, 200), random.between(64, 200)},
                                .power_of_two = random.one_in(4),
                                .square = random.one_in(4),
                                .align = 1 << random.between(0, 2),
                                .rotate = random.one_in(2),
                                .effort = random.one_in(2) ? Effort::fast : Effort::normal};
    const std::vector<Piece> pieces = random_pieces(random, random.between(1, 90), 40);
    const Placement placement = place(pieces, settings, 1);
    CHECK(keep_their_distance(placement, settings));
    const Placement threaded = place(pieces, settings, 4);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const Size size = pieces[i].pixels.size();
      const Placement::Spot& spot = placement.spots[i];
      REQUIRE(spot.rect.size() == (spot.turned ? Size{size.height, size.width} : size));
      REQUIRE(threaded.spots[i].rect == spot.rect);
    }
    for (const Page& page : placement.pages)
      CHECK(contains(rect_at({}, settings.max_size), rect_at({}, page.size)));
  }
}

TEST_CASE("the best effort packs tighter, and alike on any number of threads") {
  Random random(1);
  const std::vector<Piece> pieces = random_pieces(random, 60, 40);
  const PackSettings best{.effort = Effort::best};
  const Placement placement = place(pieces, best, 1);
  CHECK(keep_their_distance(placement, best));
  CHECK(placement.pages.at(0).size.area() < place(pieces, {}, 1).pages.at(0).size.area());
  CHECK(std::ranges::equal(placement.spots, place(pieces, best, 4).spots, {},
                           &Placement::Spot::rect, &Placement::Spot::rect));
}

TEST_CASE("sprites that tile a page exactly need only that page") {
  std::vector<Piece> pieces(16);
  for (Piece& piece : pieces) piece.pixels = Image({30, 30});
  const Placement placement = place(pieces, {.max_size = {126, 126}}, 1);
  REQUIRE(placement.pages.size() == 1);
  CHECK(placement.pages[0].size == Size{126, 126});
}

}  // namespace
}  // namespace asset::test
