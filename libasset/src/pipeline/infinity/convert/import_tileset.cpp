#include "pipeline/infinity/convert/import_tileset.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/file_log.hpp"
#include "core/inflate.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/infinity/convert/export_manifest.hpp"
#include "pipeline/infinity/convert/find_pictures.hpp"
#include "pipeline/infinity/convert/liquids.hpp"
#include "pipeline/infinity/convert/loss.hpp"
#include "pipeline/infinity/convert/shared_tiles.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

Result<bool> picture_has_holes(const fs::path& path, FileReader& files) {
  constexpr std::int32_t band_rows = 64;
  ASSET_TRY(PictureWindow window, PictureWindow::open(path, files));
  for (std::int32_t top = 0; top < window.size().height; top += band_rows) {
    const std::int32_t rows = std::min(band_rows, window.size().height - top);
    ASSET_CHECK(window.read_ahead(top, top + rows));
    window.advance();
    if (has_holes(window.cut({0, top, window.size().width, rows}))) return true;
  }
  return false;
}

class TileImporter {
 public:
  TileImporter(const ExportManifest& manifest, const FoundPictures& found, bool keep_alpha,
               Job& job)
      : manifest_(manifest),
        paths_(found.paths),
        from_px_(found.tile_px),
        all_streamed_(found.all_streamed),
        keep_alpha_(keep_alpha),
        job_(job) {}

  Result<void> deliver(std::int32_t to_px, const TileSink& sink, const Workers& workers) {
    // The cells of a resized picture differ anyway, by their surroundings.
    for (const ExportedPicture& picture : manifest_.pictures) {
      for (const auto& [slot, tile] : picture.repeats) {
        if (from_px_ == manifest_.tile_px && to_px <= from_px_) shared_.watch(tile);
      }
    }
    std::vector<std::size_t> firsts;
    for (std::size_t i = 0; i < manifest_.pictures.size(); ++i) {
      if (!manifest_.pictures[i].secondary) firsts.push_back(i);
    }
    // Pictures that cannot be streamed are read one at a time, with their tiles in parallel.
    if (firsts.size() == 1 || !all_streamed_) {
      for (const std::size_t first : firsts)
        ASSET_CHECK(deliver_group(first, to_px, sink, workers));
      return {};
    }
    std::vector<Result<void>> results(firsts.size());
    workers.for_each(firsts.size(), [&](std::size_t i) {
      results[i] = deliver_group(firsts[i], to_px, sink, workers);
    });
    for (const Result<void>& result : results) ASSET_CHECK(result);
    return {};
  }

  [[nodiscard]] const SharedTiles& shared_tiles() const { return shared_; }

 private:
  // A picture, and its secondary one if it has one.
  Result<void> deliver_group(std::size_t first, std::int32_t to_px, const TileSink& sink,
                             const Workers& workers) {
    const auto& pictures = manifest_.pictures;
    std::vector<PictureWindow> windows;
    std::vector<bool> keeps_alpha;
    for (std::size_t i = first; i < pictures.size() && (i == first || pictures[i].secondary); ++i) {
      ASSET_TRY(PictureWindow window, PictureWindow::open(paths_[i], job_.inputs));
      windows.push_back(std::move(window));
      ASSET_TRY(const bool is_trusted, trusts_alpha_of(i));
      keeps_alpha.push_back(is_trusted);
    }
    TileSheet sheet = pictures[first].sheet;
    for (std::int32_t* length : {&sheet.origin.x, &sheet.origin.y, &sheet.spacing_px})
      *length = static_cast<std::int32_t>(std::int64_t{*length} * from_px_ / manifest_.tile_px);
    const std::int32_t margin = resize_margin(from_px_, to_px);
    return for_each_slot(
        sheet, windows, from_px_, margin, workers, [&](std::size_t slot, const Rect& area) {
          const auto& repeats = pictures[first].repeats;
          if (const auto repeat = repeats.find(slot); repeat != repeats.end())
            shared_.note(repeat->second, windows[0].cut(area));
          for (std::size_t i = 0; i < windows.size(); ++i) {
            const auto tile = pictures[first + i].sheet.slots[slot];
            if (!tile) continue;
            Image pixels = windows[i].cut(area);
            shared_.note(*tile, pixels);
            if (const auto mask = manifest_.masks.find(*tile); mask != manifest_.masks.end())
              restore(pixels, mask->second, i == 0 ? Image() : windows[0].cut(area), margin,
                      keeps_alpha[i]);
            sink(*tile, resize_tile(std::move(pixels), from_px_, to_px));
          }
        });
  }

  // A painting that still has some holes has not lost its alpha, so the others were filled on
  // purpose.
  Result<bool> trusts_alpha_of(std::size_t picture) const {
    const auto has_mask = [&](const auto& tile) { return tile && manifest_.masks.contains(*tile); };
    if (keep_alpha_ || from_px_ != manifest_.tile_px ||
        std::ranges::none_of(manifest_.pictures[picture].sheet.slots, has_mask))
      return bool{keep_alpha_};
    return picture_has_holes(paths_[picture], job_.inputs);
  }

  void restore(Image& pixels, const TileMask& mask, const Image& primary, std::int32_t margin,
               bool keep_alpha) const {
    const std::int32_t side = manifest_.tile_px;
    std::vector<std::uint8_t> flags(static_cast<std::size_t>(side) * side);
    if (!inflate_zlib(mask.flags, std::as_writable_bytes(std::span(flags)))) return;
    const Rect inner{margin, margin, from_px_, from_px_};
    const bool lost_alpha = !keep_alpha && !has_holes(crop(pixels, inner));
    // Under an untouched primary tile, whatever differs in the secondary was painted on purpose.
    const bool follows_primary =
        primary.width() > 0 && visible_crc32(crop(primary, inner)) != mask.primary_crc32;
    for (std::int32_t y = 0; y < from_px_; ++y) {
      for (std::int32_t x = 0; x < from_px_; ++x) {
        const std::uint8_t flag = flags[y * side / from_px_ * side + x * side / from_px_];
        Rgba& pixel = pixels.at(margin + x, margin + y);
        if (flag == TileMask::same_as_primary && follows_primary)
          pixel = primary.at(margin + x, margin + y);
        if (lost_alpha) pixel.a = flag == TileMask::hole ? 0 : 255;
      }
    }
  }

  const ExportManifest& manifest_;
  const std::vector<fs::path>& paths_;
  std::int32_t from_px_;
  bool all_streamed_;
  bool keep_alpha_;
  Job& job_;
  SharedTiles shared_;
};

// Selects the exported layout, unless another is given.
Result<SourceOptions> imported_options(const fs::path& folder, const ExportManifest& manifest,
                                       SourceOptions options, Job& job) {
  if (!options.wed && !options.columns && options.find_wed) {
    options.columns = manifest.columns;
    if (!manifest.wed.empty()) {
      options.wed = folder / path_from_utf8(manifest.wed);
      ASSET_TRY(const Bytes wed, job.inputs.read(*options.wed));
      if (crc32_of(wed) != manifest.wed_crc32) {
        return Error(codes::checksum_mismatch, {to_utf8(*options.wed)},
                     "this is not the WED that the pictures were exported with",
                     "name it with --wed if the change is meant");
      }
    }
  }
  options.find_wed = false;
  return options;
}

Result<void> check_spares_original(const ExportManifest& manifest, const Converted& made,
                                   OutputSet& outputs, const Job& job) {
  if (job.force || !(made.loss.psnr_db || made.loss.alpha_changed || made.loss.resized)) return {};
  const Result<Bytes> present = Disk().read(made.output);
  if (!present || crc32_of(*present) != manifest.source_crc32 ||
      outputs.provenance_of(made.output) == Provenance::unchanged)
    return {};
  return Error(codes::would_overwrite_input, {to_utf8(made.output)},
               "the pictures were exported from this file, and a lossy copy would replace it");
}

// Importing the exported pictures is a way to convert, so this warns only where a change was meant.
void warn_if_unchanged(const FoundPictures& found, const fs::path& folder, bool was_meant,
                       LogSink& log) {
  if (found.changed_count > 0 || (found.near_miss.empty() && !was_meant)) return;
  const bool is_unreadable =
      !found.near_miss.empty() && !has_art_extension(to_utf8(found.near_miss));
  log.warning(codes::no_picture_changed, {to_utf8(folder)},
              found.near_miss.empty()
                  ? "no picture changed since the export"
                  : concat("no picture changed since the export; ", to_utf8(found.near_miss),
                           is_unreadable ? " has a format that cannot be read"
                                         : " is no larger, so it was taken for a backup"),
              is_unreadable ? "save the results as PNG" : "");
}

}  // namespace

Result<Converted> import_tileset(const fs::path& folder, const fs::path& tis, Conversion conversion,
                                 const ImportOptions& how, Job& job) {
  ASSET_TRY(const ExportManifest manifest,
            parse_file(job.inputs, folder / export_manifest_name, parse_export_manifest));
  ASSET_TRY(const SourceOptions options,
            imported_options(folder, manifest, conversion.source, job));
  ASSET_TRY(const std::optional<WedFile> wed, read_wed_for({}, options, job));
  ASSET_TRY(const TileLayout layout, arrange_tiles(manifest.tile_count, wed, options, job));
  if (!manifest.wed.empty()) job.inputs.excuse(folder / path_from_utf8(manifest.wed));
  ASSET_TRY(const FoundPictures found, find_pictures(manifest, folder, how.results, job));
  TileImporter importer(manifest, found, how.keep_alpha, job);
  const std::int32_t from_px = found.tile_px;
  ASSET_TRY(const std::int32_t to_px, conversion.result_px(from_px));
  const bool lacks_large_tiles =
      conversion.target == TargetGame::ee_hd && to_px == infinity::cell_px;
  warn_if_unchanged(found, folder, lacks_large_tiles || !how.results.empty(), job.log);
  // An upscaler softens the edges of holes, which nobody means as partial alpha.
  if (from_px != manifest.tile_px) conversion.encoding.accepts_hard_alpha = true;
  const TileFeed feed{to_px, manifest.tile_count,
                      [&](const TileSink& sink, const Workers& workers) {
                        return importer.deliver(to_px, sink, workers);
                      }};
  OutputSet outputs(tis, job);
  outputs.presume(tis, Provenance::unverified);
  ASSET_TRY(Converted made, add_area(feed, layout, wed, conversion.result_kind(nullptr, to_px),
                                     conversion, tis, outputs, job));
  if (!wed && !manifest.masks.empty() && conversion.liquid_choice() != LiquidChoice::keep)
    warn_of_unconverted_masks(folder, job.log);
  made.changed_pictures = found.changed_count;
  made.loss.resized = from_px != to_px;
  complete_loss(made.loss, folder, job);
  ASSET_CHECK(check_spares_original(manifest, made, outputs, job));
  importer.shared_tiles().report(to_utf8(folder), job.log);
  ASSET_CHECK(outputs.commit());
  return made;
}

}  // namespace asset
