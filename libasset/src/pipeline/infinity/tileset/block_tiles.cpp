#include "pipeline/infinity/tileset/block_tiles.hpp"

#include <algorithm>
#include <array>

#include "pipeline/infinity/tileset/pvrz_file.hpp"
#include "pipeline/infinity/unpack/any_format.hpp"

namespace asset {
namespace {

using infinity::block_bytes;
using infinity::BlockFormat;

// Opaque in both formats: BC1 takes its last eight bytes.
constexpr std::array<std::byte, 16> black_block{std::byte{255}, std::byte{255}};

// Copies the indices on the edge that `toward` points to across the block, along each axis where it
// is not 0. The endpoints stay, so the edge is repeated exactly.
void repeat_edge(std::byte* indices, int bits, Point toward) {
  std::uint64_t before = 0;
  for (int i = 0; i < 2 * bits; ++i) before |= std::to_integer<std::uint64_t>(indices[i]) << 8 * i;
  const auto source = [](int at, std::int32_t step) { return step == 0 ? at : step < 0 ? 0 : 3; };
  std::uint64_t after = 0;
  for (int texel = 0; texel < 16; ++texel) {
    const int from = 4 * source(texel / 4, toward.y) + source(texel % 4, toward.x);
    after |= (before >> bits * from & ((1U << bits) - 1)) << bits * texel;
  }
  for (int i = 0; i < 2 * bits; ++i) indices[i] = static_cast<std::byte>(after >> 8 * i);
}

std::size_t block_offset(const infinity::Pvrz& page, Point block) {
  return block.y * block_bytes(page.format, {page.size.width, 1}) +
         block.x * block_bytes(page.format);
}

}  // namespace

bool BlockTiles::copy_stored(std::uint32_t tile) {
  if (stored_ == nullptr || repainted_.contains(tile)) return false;
  const infinity::Tis& tis = stored_->tis();
  if (tis.kind != infinity::TisKind::pvrz && !is_packed(tis)) return false;
  const infinity::TileRecord at =
      is_packed(tis) ? infinity::TileRecord{0, 0, 0} : tis.records[tile];
  const infinity::Pvrz& page = is_packed(tis) ? tis.textures[tile] : stored_->pages()[at.page];
  if (page.blocks.empty() || page.format != format_ || at.u % 4 != 0 || at.v % 4 != 0) return false;
  const std::size_t row_bytes = block_bytes(format_, {side_px_, 1});
  for (std::int32_t y = 0; y < side_px_ / 4; ++y) {
    std::copy_n(&page.blocks[block_offset(page, {at.u / 4, at.v / 4 + y})], row_bytes,
                &blocks_[tile][y * row_bytes]);
  }
  return true;
}

void BlockTiles::add(std::uint32_t tile, const Image& pixels, Fidelity& fidelity) {
  if (is_all_black(pixels)) return fidelity.add_exact(pixels.pixels().size());
  blocks_[tile].resize(block_bytes(format_, pixels.size()));
  if (copy_stored(tile)) return fidelity.add_exact(pixels.pixels().size());
  encode_blocks(pixels, format_, effort_, blocks_[tile], fidelity);
}

std::vector<bool> BlockTiles::black_tiles() const {
  std::vector<bool> is_black;
  is_black.reserve(blocks_.size());
  for (const Bytes& blocks : blocks_) is_black.push_back(blocks.empty());
  return is_black;
}

const std::byte* BlockTiles::block_of(std::uint32_t tile, Point at) const {
  if (blocks_[tile].empty()) return &black_block[black_block.size() - block_bytes(format_)];
  return &blocks_[tile][(at.y * (side_px_ / 4) + at.x) * block_bytes(format_)];
}

// Writes the border in the direction `step`, or the tile itself when `step` is 0.
void BlockTiles::write_border(Point step, const TileLayout::Neighbour& beside, Point origin,
                              infinity::Pvrz& page) const {
  const std::int32_t side = side_px_ / 4;
  const auto first = [&](std::int32_t along) { return along < 0 ? -1 : along * side; };
  const auto source = [&](std::int32_t at, std::int32_t found) {
    return std::clamp(at - found * side, 0, side - 1);
  };
  const Point repeated{step.x - beside.step.x, step.y - beside.step.y};
  const std::size_t length = block_bytes(format_);
  const Rect strip{first(step.x), first(step.y), step.x == 0 ? side : 1, step.y == 0 ? side : 1};
  for (std::int32_t y = strip.y; y < strip.bottom(); ++y) {
    for (std::int32_t x = strip.x; x < strip.right(); ++x) {
      std::byte* out = &page.blocks[block_offset(page, {origin.x / 4 + x, origin.y / 4 + y})];
      std::copy_n(block_of(beside.tile, {source(x, beside.step.x), source(y, beside.step.y)}),
                  length, out);
      if (repeated == Point{}) continue;
      repeat_edge(out + length - 4, 2, repeated);
      if (format_ == BlockFormat::bc3) repeat_edge(out + 2, 3, repeated);
    }
  }
}

infinity::Pvrz BlockTiles::compose_page(const PagePlan& plan, const TileLayout& layout,
                                        std::int32_t number) const {
  infinity::Pvrz page{plan.pages[number], format_, Bytes(block_bytes(format_, plan.pages[number]))};
  std::vector<std::uint32_t> tiles;
  for (std::uint32_t tile = 0; tile < plan.records.size(); ++tile) {
    if (plan.records[tile].page == number) tiles.push_back(tile);
  }
  const auto origin = [&](std::uint32_t tile) {
    return Point{plan.records[tile].u, plan.records[tile].v};
  };
  // Inside a patch, a border overlaps the neighbour that it copies, so the tiles are written last.
  for (const Point step : neighbour_steps) {
    for (const std::uint32_t tile : tiles)
      write_border(step, layout.neighbour(tile, step), origin(tile), page);
  }
  for (const std::uint32_t tile : tiles) write_border({}, {tile, {}}, origin(tile), page);
  return page;
}

}  // namespace asset
