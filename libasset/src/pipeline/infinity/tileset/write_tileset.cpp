#include "pipeline/infinity/tileset/write_tileset.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/limits.hpp"
#include "core/try.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/base/output/byte_writer.hpp"
#include "pipeline/infinity/tileset/block_tiles.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/palette_tiles.hpp"
#include "pipeline/infinity/tileset/pvrz_file.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"
#include "pipeline/infinity/unpack/any_format.hpp"

namespace asset {
namespace {

using infinity::BlockFormat;
using infinity::TisKind;

constexpr std::int32_t default_page_px = 1024;
// Limits the pages that are compressed at once, so that memory is bounded on many cores.
constexpr std::int64_t max_texels_at_once = std::int64_t{32} * 4096 * 4096;

Result<void> encode_each(const TileFeed& feed, Job& job, const TileSink& encode) {
  job.progress.begin("encoding tiles", feed.count);
  return feed.deliver(
      [&](std::uint32_t tile, const Image& pixels) {
        encode(tile, pixels);
        job.progress.step();
      },
      job.workers);
}

Result<Bytes> palette_tis(const TileFeed& feed, Effort effort, Fidelity& fidelity, Job& job) {
  const std::size_t length = infinity::palette_bytes + std::size_t{1} * feed.side_px * feed.side_px;
  Bytes file = tis_header(feed.count, length, feed.side_px);
  const std::size_t start = file.size();
  if (start + feed.count * length > limits::file_bytes) {
    return Error(codes::over_limit, {},
                 concat(feed.count, " palette tiles of ", feed.side_px, " px exceed the limit of ",
                        limits::file_bytes, " bytes a file"),
                 "convert it --to pvrz");
  }
  file.resize(start + feed.count * length);
  const bool copies = feed.stored != nullptr && feed.stored->tis().kind == TisKind::palette;
  std::set<std::uint32_t> not_copied = feed.repainted;
  if (copies) {
    const infinity::Tis& tis = feed.stored->tis();
    std::copy(tis.palette_tiles.begin(), tis.palette_tiles.end(), &file[start]);
    for (std::uint32_t tile = 0; tile < tis.textures.size(); ++tile) {
      if (tis.textures[tile].size.width > 0) not_copied.insert(tile);
    }
    if (not_copied.empty()) return file;
  }
  ASSET_CHECK(encode_each(feed, job, [&](std::uint32_t tile, const Image& pixels) {
    if (copies && !not_copied.contains(tile)) return fidelity.add_exact(pixels.pixels().size());
    const auto record = std::span(file).subspan(start + tile * length, length);
    encode_palette_block(pixels, effort, KeyRule::near_green, record.first(infinity::palette_bytes),
                         record.subspan(infinity::palette_bytes), fidelity);
  }));
  return file;
}

BlockFormat texture_format(const TileFeed& feed, const TisEncoding& encoding) {
  const auto pages = feed.stored != nullptr ? feed.stored->pages() : std::span<infinity::Pvrz>();
  const auto is_bc3 = [](const infinity::Pvrz& page) { return page.format == BlockFormat::bc3; };
  return encoding.texture.value_or(
      std::any_of(pages.begin(), pages.end(), is_bc3) ? BlockFormat::bc3 : BlockFormat::bc1);
}

Bytes format_records(std::span<const infinity::TileRecord> records, std::int32_t side_px,
                     std::int32_t first_page) {
  ByteWriter table;
  table.raw(tis_header(static_cast<std::uint32_t>(records.size()), 12, side_px));
  for (const infinity::TileRecord& record : records)
    table.u32(record.page < 0 ? record.page : first_page + record.page).u32(record.u).u32(record.v);
  return table.take();
}

// Tiles off the grid of blocks could reach new pages only by being encoded again. They lie there
// because they have borders already.
bool is_better_on_its_own_pages(const TileFeed& feed, const TisEncoding& encoding) {
  if (!encoding.may_keep_pages || encoding.page_px || encoding.texture || encoding.first_page != 0)
    return false;
  const auto is_off_grid = [](const infinity::TileRecord& at) {
    return at.page != infinity::TileRecord::black && (at.u % 4 != 0 || at.v % 4 != 0);
  };
  return feed.stored != nullptr && feed.repainted.empty() && feed.side_px == infinity::cell_px &&
         std::ranges::any_of(feed.stored->tis().records, is_off_grid) &&
         std::ranges::none_of(feed.stored->pages(), is_etc_page);
}

Result<Bytes> tis_with_own_pages(const infinity::Tileset& stored, Effort effort, PageFiles& files,
                                 Converted& made, OutputSet& outputs, Job& job) {
  std::vector<Bytes> pages(stored.pages().size());
  job.run_stage("writing pages", pages.size(), [&](std::size_t number) {
    const infinity::Pvrz& page = stored.pages()[number];
    if (!page.blocks.empty()) pages[number] = format_pvrz(page, effort);
  });
  for (const std::int32_t number : pages_named_by(stored.tis())) {
    ASSET_CHECK(files.add(number, pages[number], outputs, job));
    const Size size = stored.pages()[number].size;
    made.page_px = std::max({made.page_px, size.width, size.height});
    made.bytes += pages[number].size();
    ++made.pages;
  }
  files.warn_of_taken_pages(job.log);
  return format_records(stored.tis().records, stored.tile_px(), 0);
}

Result<Bytes> paged_tis(const TileFeed& feed, const TileLayout& layout, const TisEncoding& encoding,
                        PageFiles& files, Converted& made, Fidelity& fidelity, OutputSet& outputs,
                        Job& job) {
  if (is_better_on_its_own_pages(feed, encoding))
    return tis_with_own_pages(*feed.stored, encoding.effort, files, made, outputs, job);
  BlockTiles tiles(feed, texture_format(feed, encoding), encoding.effort);
  ASSET_CHECK(encode_each(feed, job, [&](std::uint32_t tile, const Image& pixels) {
    tiles.add(tile, pixels, fidelity);
  }));
  const std::int32_t asked_px = encoding.page_px.value_or(default_page_px);
  ASSET_TRY(const PagePlan plan, plan_pages(layout, feed.side_px, tiles.black_tiles(), asked_px));
  made.pages = plan.pages.size();
  const std::int32_t first = encoding.first_page;
  if (first + std::ssize(plan.pages) > infinity::TileRecord::last_page + 1) {
    return Error(codes::too_many_pages, {},
                 concat(made.pages, " pages from number ", first, " would pass number 99"),
                 "start at a lower number, or use larger pages");
  }
  for (const Size page : plan.pages)
    made.page_px = std::max({made.page_px, page.width, page.height});
  made.pages_grew = made.page_px > asked_px;
  if (made.pages_grew && encoding.page_px) {
    job.log.warning(
        codes::page_size_grown, {to_utf8(made.output)},
        concat("pages of ", asked_px, " px are too small for ", count_of(feed.count, "tile"),
               " of ", feed.side_px,
               " px with their borders, in at most 100 pages, so the page size grew to ",
               made.page_px, " px"));
  }

  std::vector<Result<void>> added(plan.pages.size());
  std::atomic<std::uint64_t> bytes = 0;
  const std::int64_t at_once = max_texels_at_once / Size{plan.page_px, plan.page_px}.area();
  const Workers writers(std::min(job.workers.threads(), static_cast<unsigned>(at_once)));
  job.progress.begin("writing pages", plan.pages.size());
  writers.for_each(plan.pages.size(), [&](std::size_t index) {
    const auto number = static_cast<std::int32_t>(index);
    const Bytes file = format_pvrz(tiles.compose_page(plan, layout, number), encoding.effort);
    bytes += file.size();
    added[index] = files.add(first + number, file, outputs, job);
    job.progress.step();
  });
  for (const Result<void>& page : added) ASSET_CHECK(page);
  files.warn_of_taken_pages(job.log);
  made.bytes = bytes;
  return format_records(plan.records, feed.side_px, first);
}

}  // namespace

Bytes tis_header(std::uint32_t tiles, std::size_t record_bytes, std::int32_t tile_px) {
  return ByteWriter().text("TIS V1  ").u32(tiles).u32(record_bytes).u32(24).u32(tile_px).take();
}

Result<Converted> add_tileset(const TileFeed& feed, const TileLayout& layout, TisKind kind,
                              const TisEncoding& encoding, const std::filesystem::path& path,
                              OutputSet& outputs, Job& job) {
  if (kind == TisKind::pvrz) ASSET_CHECK(check_paged_name(path));
  if (kind == TisKind::palette && feed.side_px > infinity::cell_px) {
    job.log.warning(codes::large_palette_tiles, {to_utf8(path)},
                    concat("no game is known to load palette tiles of ", feed.side_px, " px"));
  }
  Converted made{path, std::string(to_string(kind)), feed.count, feed.side_px};
  made.has_layout = layout.size().area() > 0;
  PageFiles files(path);
  Fidelity fidelity;
  const Result<Bytes> tis =
      kind == TisKind::palette
          ? palette_tis(feed, encoding.effort, fidelity, job)
          : paged_tis(feed, layout, encoding, files, made, fidelity, outputs, job);
  if (!tis) return tis.error().in_file(to_utf8(path));
  files.retire_previous(outputs);
  ASSET_CHECK(outputs.add(path, *tis, {.is_index = true}));
  made.bytes += tis->size();
  made.loss = fidelity.loss();
  const bool keeps_alpha =
      kind == TisKind::pvrz && texture_format(feed, encoding) == BlockFormat::bc3;
  if (made.loss.alpha_changed && !keeps_alpha && !encoding.accepts_hard_alpha) {
    job.log.warning(codes::partial_alpha_lost, {to_utf8(path)},
                    "a tileset makes alpha below 128 a hole, and the rest opaque",
                    "keep it with --to pvrz --texture bc3, or confirm --texture bc1");
  }
  return made;
}

}  // namespace asset
