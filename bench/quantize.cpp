#include "pipeline/picture/palette/quantize.hpp"

#include <libimagequant.h>
#include <algorithm>

#include <memory>

#include "bench/rows.hpp"
#include "bench/tiles.hpp"
#include "core/try.hpp"

#ifdef __ELF__
// Present when libimagequant was built with OpenMP, which would give it every core.
extern "C" [[gnu::weak]] void omp_set_num_threads(int);
#endif

namespace asset::bench {
namespace {

constexpr TileFilter many_colored_tiles{
    [](std::span<const Rgba> tile, int /*side*/) { return count_colors(tile) > 256; },
    "has more than 256 colours", "give a PVRZ tileset or a full-colour picture"};

template <class T>
using LiqOwner = std::unique_ptr<T, void (*)(T*)>;

// Without dithering, which would cost the peer both time and PSNR.
Result<Quantized> quantize_with_libimagequant(std::span<const Rgba> pixels, Size size) {
  const LiqOwner<liq_attr> settings(liq_attr_create(), liq_attr_destroy);
  liq_set_speed(settings.get(), 4);
  const LiqOwner<liq_image> image(
      liq_image_create_rgba(settings.get(), pixels.data(), size.width, size.height, 0),
      liq_image_destroy);
  const LiqOwner<liq_result> result(liq_quantize_image(settings.get(), image.get()),
                                    liq_result_destroy);
  Quantized quantized{{}, std::vector<std::uint8_t>(pixels.size())};
  if (!result || liq_set_dithering_level(result.get(), 0) != LIQ_OK ||
      liq_write_remapped_image(result.get(), image.get(), quantized.indices.data(),
                               pixels.size()) != LIQ_OK) {
    return wrong_result("libimagequant refused a tile");
  }
  const liq_palette* palette = liq_get_palette(result.get());
  for (const liq_color color : std::span(palette->entries, palette->count)) {
    quantized.palette.push_back({color.r, color.g, color.b, color.a});
  }
  return quantized;
}

Image column_of_quantized(std::span<const Quantized> tiles, Size size) {
  Image column(size);
  auto pixel = column.pixels().begin();
  for (const Quantized& tile : tiles) {
    for (const std::uint8_t index : tile.indices) *pixel++ = tile.palette[index];
  }
  return column;
}

Result<cli::Outcome> run_quantize(const cli::Arguments& arguments, Job& job) {
#ifdef __ELF__
  if (omp_set_num_threads != nullptr) omp_set_num_threads(1);
#endif
  ASSET_TRY(const Tiles tiles, load_tiles(arguments, many_colored_tiles, job));
  std::vector<Quantized> our_tiles(tiles.count());
  std::vector<Quantized> peer_tiles(tiles.count());
  const auto ours = [&]() -> Result<void> {
    for (std::size_t i = 0; i < tiles.count(); ++i) {
      our_tiles[i] = quantize(tiles.tile(i), 256, Effort::normal);
    }
    return {};
  };
  const auto peer = [&]() -> Result<void> {
    for (std::size_t i = 0; i < tiles.count(); ++i) {
      ASSET_TRY(peer_tiles[i], quantize_with_libimagequant(tiles.tile(i), tiles.tile_size()));
    }
    return {};
  };
  ASSET_TRY(const Times times, race(arguments, ours, peer));
  return with_quality(outcome_of(times, "libimagequant at speed 4"), tiles,
                      column_of_quantized(our_tiles, tiles.column.size()),
                      column_of_quantized(peer_tiles, tiles.column.size()));
}

}  // namespace

cli::Command quantize_row() {
  return row("quantize", "Tiles to palettes, against libimagequant at speed 4", tiles_input,
             run_quantize);
}

}  // namespace asset::bench
