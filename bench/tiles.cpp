#include "bench/tiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/infinity/tileset.hpp>
#include <bit>
#include <cmath>

#include "bench/generated_art.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "image/png.hpp"
#include "pipeline/base/job/codes.hpp"

namespace asset::bench {
namespace {

Result<Image> column_of_picture(const Image& picture) {
  constexpr int side = 64;
  const int across = picture.width() / side;
  const int count = across * (picture.height() / side);
  if (count == 0) {
    return Error(codes::usage, {}, concat("a picture of ", picture.size(), " px holds no tile"),
                 "give one of at least 64 x 64 px");
  }
  Image column({side, side * count});
  for (int i = 0; i < count; ++i) {
    copy_pixels(picture, {i % across * side, i / across * side, side, side}, column, {0, i * side});
  }
  return column;
}

Result<Image> column_of_input(const cli::Arguments& arguments, Job& job) {
  if (!arguments.has("INPUT")) return column_of_picture(painted_ground({512, 512}, 1));
  const std::filesystem::path path = arguments.path("INPUT");
  if (lower_ascii(to_utf8(path.extension())) != ".tis") {
    ASSET_TRY(const Bytes bytes, job.inputs.read(path));
    const Result<Image> picture = decode_png_with_libpng(bytes);
    if (!picture) return picture.error().in_file(to_utf8(path));
    return column_of_picture(*picture);
  }
  ASSET_TRY(const infinity::Tileset tileset, infinity::load_tileset(path, {.files = &job.inputs}));
  const int side = tileset.tile_px();
  const auto count = static_cast<int>(tileset.tile_count());
  Image column({side, side * count});
  for (int i = 0; i < count; ++i) {
    copy_pixels(tileset.tile(i), {0, 0, side, side}, column, {0, i * side});
  }
  return column;
}

// An exact result counts as one step of error in all, which keeps the figure finite.
double psnr_db(const Image& source, const Image& result) {
  std::int64_t error = 0;
  std::int64_t samples = 0;
  for (std::size_t i = 0; i < source.pixels().size(); ++i) {
    const Rgba was = source.pixels()[i];
    const Rgba is = result.pixels()[i];
    if (was.a == 0) continue;
    for (const int gap : {was.r - is.r, was.g - is.g, was.b - is.b}) error += gap * gap;
    samples += 3;
  }
  const auto at_least_one = [](std::int64_t n) { return std::max(static_cast<double>(n), 1.0); };
  return 10 * std::log10(255 * 255 * at_least_one(samples) / at_least_one(error));
}

}  // namespace

Result<Tiles> load_tiles(const cli::Arguments& arguments, const TileFilter& filter, Job& job) {
  ASSET_TRY(Image column, column_of_input(arguments, job));
  for (Rgba& pixel : column.pixels()) {
    pixel = pixel.a < 128 ? Rgba{} : Rgba{pixel.r, pixel.g, pixel.b, 255};
  }
  const Tiles all{std::move(column)};
  const int side = all.tile_size().width;
  std::vector<Rgba> kept;
  for (std::size_t i = 0; i < all.count(); ++i) {
    const auto tile = all.tile(i);
    if (filter.keeps(tile, side)) kept.insert(kept.end(), tile.begin(), tile.end());
  }
  if (kept.empty()) {
    return Error(codes::usage, {arguments.text("INPUT")},
                 concat("no tile ", filter.wanted, ", so there is nothing to measure"),
                 std::string(filter.remedy));
  }
  Tiles tiles{Image({side, static_cast<int>(kept.size() / side)})};
  std::ranges::copy(kept, tiles.column.pixels().begin());
  return tiles;
}

std::size_t count_colors(std::span<const Rgba> pixels) {
  std::vector<std::uint32_t> colors(pixels.size());
  std::ranges::transform(pixels, colors.begin(),
                         [](Rgba pixel) { return std::bit_cast<std::uint32_t>(pixel); });
  std::ranges::sort(colors);
  return std::unique(colors.begin(), colors.end()) - colors.begin();
}

Result<cli::Outcome> with_quality(cli::Outcome outcome, const Tiles& source, const Image& ours,
                                  const Image& peer) {
  if (!std::ranges::equal(source.column.pixels(), ours.pixels(), {}, &Rgba::a, &Rgba::a)) {
    return wrong_result("the transparent pixels changed");
  }
  const double our_db = psnr_db(source.column, ours);
  const double peer_db = psnr_db(source.column, peer);
  outcome.summary += fmt::format(", at {:.2f} dB against {:.2f} dB, on {}", our_db, peer_db,
                                 count_of(static_cast<std::int64_t>(source.count()), "tile"));
  outcome.json.add("tiles", source.count()).add("ourPsnr", our_db).add("peerPsnr", peer_db);
  return outcome;
}

}  // namespace asset::bench
