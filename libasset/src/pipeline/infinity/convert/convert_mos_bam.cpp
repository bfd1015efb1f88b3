#include "pipeline/infinity/convert/convert_mos_bam.hpp"
#include "pipeline/picture/decode/page_image.hpp"

#include <cmath>

#include "core/file_finder.hpp"
#include "core/file_log.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/infinity/mos_bam/bam_from_atlas.hpp"
#include "pipeline/infinity/mos_bam/mos.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/picture/pixels/restore_frame.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

bool needs_no_encoding(Storage from, const SourcePages& pages, const Conversion& conversion,
                       const MosBamEncoding& encoding) {
  if (from != Storage::pvrz)
    return encoding.storage != Storage::pvrz && encoding.palette_from.empty();
  if (conversion.target && pages.has_etc_pages()) return false;
  return encoding.storage == Storage::pvrz && pages.whole() && !conversion.encoding.texture &&
         !conversion.encoding.page_px;
}

Image picture_of(Mos mos, const SourcePages& pages) {
  return mos.file.storage == Storage::pvrz ? pages.draw(mos.size, mos.file.blocks)
                                           : std::move(mos.pixels);
}

}  // namespace

Result<Converted> add_from_mos(const fs::path& input, const Conversion& conversion,
                               const Destination& output) {
  ASSET_TRY(Mos mos, parse_file(output.job.inputs, input, parse_mos));
  ASSET_TRY(const SourcePages pages,
            SourcePages::load(mos.file, input, conversion.source.for_loader(output.job)));
  const bool is_packed = !mos.packed_format.empty();
  const MosBamEncoding encoding =
      (is_packed ? conversion.keeping_mos_v1() : conversion).mos_encoding(mos.file.storage);
  if (is_packed || !needs_no_encoding(mos.file.storage, pages, conversion, encoding))
    return add_mos(picture_of(std::move(mos), pages), encoding, output);
  mos.file.storage = *encoding.storage;
  ASSET_TRY(Converted made, add_unchanged(std::move(mos.file), pages, encoding.effort, output));
  made.picture = mos.size;
  return made;
}

Result<Converted> add_from_bam(const fs::path& input, const Conversion& conversion,
                               const Destination& output) {
  Job& job = output.job;
  ASSET_TRY(Bam bam, parse_file(job.inputs, input, parse_bam, &job.log));
  ASSET_TRY(const SourcePages pages,
            SourcePages::load(bam.file, input, conversion.source.for_loader(job)));
  const MosBamEncoding encoding = conversion.bam_encoding(bam.file.storage);
  if (!needs_no_encoding(bam.file.storage, pages, conversion, encoding))
    return add_bam(plain_bam_of(bam, pages), encoding, output);
  if (const auto cause = too_large_for_classic(bam.frames); cause && encoding.for_classic)
    job.log.warning(codes::wrong_for_target, {to_utf8(input)}, *cause, "split them");
  bam.file.storage = *encoding.storage;
  ASSET_TRY(Converted made, add_unchanged(std::move(bam.file), pages, encoding.effort, output));
  made.frames = bam.frames.size();
  made.cycles = bam.cycles.size();
  return made;
}

FramePixels AtlasWithPages::frame_pixels() const {
  return [this](const Frame& frame) {
    return restore_frame(frame, [this](std::uint32_t page) -> const Image& { return pages[page]; });
  };
}

Result<AtlasWithPages> read_atlas_with_pages(const fs::path& input, Job& job) {
  ASSET_TRY(const Bytes text, job.inputs.read(input));
  ASSET_TRY(const JsonDocument document, parse_json(text, to_utf8(input), JsonSyntax::strict));
  Manifest atlas = read_manifest(JsonValue(document, job.log));
  ASSET_CHECK(job.log.verdict());
  std::vector<Image> pages;
  for (const Page& page : atlas.pages) {
    ASSET_TRY(pages.emplace_back(), read_page_file(page, input, {&job.inputs}));
    if (atlas.premultiplied) unpremultiply(pages.back().pixels());
  }
  return AtlasWithPages{std::move(atlas), std::move(pages)};
}

Result<Converted> add_from_atlas(const fs::path& input, const Conversion& conversion,
                                 const Destination& output) {
  ASSET_TRY(const AtlasWithPages atlas, read_atlas_with_pages(input, output.job));
  return add_bam_from_atlas(atlas.manifest, atlas.frame_pixels(), conversion.frames_per_second,
                            conversion.bam_encoding({}), output);
}

Result<Image> read_mos_picture(const fs::path& path, const infinity::TilesetOptions& options) {
  ASSET_TRY(Mos mos, parse_file(FileFinder(options.files).files(), path, parse_mos));
  ASSET_TRY(const SourcePages pages, SourcePages::load(mos.file, path, options));
  return picture_of(std::move(mos), pages);
}

Result<Image> read_bam_sheet(const fs::path& path, const infinity::TilesetOptions& options) {
  ASSET_TRY(const PlainBam bam, read_plain_bam(path, options));
  Size cell{1, 1};
  for (const auto& [pixels, center] : bam.frames)
    cell = {std::max(cell.width, pixels.width()), std::max(cell.height, pixels.height())};
  const std::int64_t count = std::max<std::int64_t>(std::ssize(bam.frames), 1);
  const auto columns = static_cast<std::int64_t>(std::ceil(std::sqrt(count)));
  ASSET_TRY(const Size size, checked_image_size(columns * cell.width,
                                                (count + columns - 1) / columns * cell.height));
  Image sheet(size);
  Point at;
  for (const auto& [pixels, center] : bam.frames) {
    if (pixels.size().area() > 0) copy_pixels(pixels, pixels.bounds(), sheet, at);
    at.x += cell.width;
    if (at.x == size.width) at = {0, at.y + cell.height};
  }
  return sheet;
}

}  // namespace asset
