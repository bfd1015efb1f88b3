#include "pipeline/infinity/mos_bam/write_mos_bam.hpp"

#include <asset/core/codes.hpp>

#include "core/file_log.hpp"
#include "core/try.hpp"
#include "pipeline/infinity/mos_bam/codes.hpp"
#include "pipeline/infinity/mos_bam/mos.hpp"
#include "pipeline/infinity/mos_bam/page_packing.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/pvrz_file.hpp"

namespace asset {
namespace {

using PageBytes = std::map<std::uint32_t, Bytes>;

Result<Converted> add_container(Container file, const PageBytes& pages, bool are_copies,
                                Effort effort, const Destination& output) {
  const auto& [path, series, outputs, job] = output;
  ASSET_CHECK(series.add_pages(file, pages, are_copies, path, outputs, job));
  const Bytes bytes = format_container(file, effort);
  ASSET_CHECK(outputs.add(path, bytes, {.is_index = true}));
  Converted made{.output = path, .kind = lower_ascii(file.family), .bytes = bytes.size()};
  made.format = file.format();
  for (const std::uint32_t page : file.pages()) made.page_numbers.push_back(page);
  made.pages = made.page_numbers.size();
  for (const auto& [number, page] : pages) made.bytes += page.size();
  return made;
}

PageBytes encode_pages(const PagePacking& packing, const MosBamEncoding& encoding,
                       Fidelity& fidelity, Job& job) {
  std::vector<Bytes> files(packing.page_count());
  job.run_stage("encoding pages", files.size(), [&](std::size_t page) {
    const Image texels = packing.compose_page(page);
    const auto format = encoding.texture.value_or(block_format_for(texels));
    files[page] = format_pvrz(
        encode_texture(texels, format, encoding.effort, job.workers, fidelity), encoding.effort);
  });
  PageBytes pages;
  for (std::uint32_t page = 0; page < files.size(); ++page) pages[page] = std::move(files[page]);
  return pages;
}

void warn_of_lost_alpha(const MosBamEncoding& encoding, const Destination& output) {
  if (encoding.storage) return;
  output.job.log.warning(codes::partial_alpha_lost, {to_utf8(output.path)},
                         "a V1 makes alpha below 128 transparent, and the rest opaque");
}

Result<Container> encode_palette_bam(const PlainBam& bam, const MosBamEncoding& encoding,
                                     Fidelity& fidelity, const Destination& output) {
  ASSET_TRY(const IndexedFrames indexed,
            index_bam_frames(bam.frames, encoding, fidelity, output.path, output.job));
  if (indexed.alpha_lost) warn_of_lost_alpha(encoding, output);
  return palette_bam(indexed.frames, bam.cycles, indexed.palette);
}

}  // namespace

Result<IndexedFrames> index_bam_frames(std::span<const PlainFrame> frames,
                                       const MosBamEncoding& encoding, Fidelity& fidelity,
                                       const std::filesystem::path& output, Job& job) {
  std::optional<Bam> model;
  if (!encoding.palette_from.empty()) {
    ASSET_TRY(model, parse_file(job.inputs, encoding.palette_from, parse_bam));
    if (model->file.storage == Storage::pvrz) {
      return Error(codes::wrong_kind, {to_utf8(encoding.palette_from)},
                   "this is a BAM V2, which has no palette", "name a V1 or BAMC");
    }
  }
  IndexedFrames indexed =
      index_frames(frames, model ? &*model : nullptr, encoding.effort, fidelity);
  if (const auto cause = too_large_for_classic(indexed.frames); cause && encoding.for_classic)
    job.log.warning(codes::wrong_for_target, {to_utf8(output)}, *cause, "split them");
  return indexed;
}

Result<Converted> add_mos(const Image& picture, const MosBamEncoding& encoding,
                          const Destination& output) {
  Fidelity fidelity;
  Container file;
  PageBytes pages;
  if (encoding.storage == Storage::pvrz) {
    const PagePacking packing(std::array{&picture}, encoding.page_px);
    file = paged_mos(picture.size(), packing.blocks());
    pages = encode_pages(packing, encoding, fidelity, output.job);
  } else {
    ASSET_TRY(file, palette_mos(picture, encoding.effort, output.job.workers, fidelity));
    file.storage = encoding.storage.value_or(Storage::palette);
    if (block_format_for(picture) == infinity::BlockFormat::bc3)
      warn_of_lost_alpha(encoding, output);
  }
  ASSET_TRY(Converted made, add_container(std::move(file), pages, false, encoding.effort, output));
  made.picture = picture.size();
  made.loss = fidelity.loss();
  return made;
}

Result<Converted> add_bam(const PlainBam& bam, const MosBamEncoding& encoding,
                          const Destination& output) {
  std::vector<const Image*> pictures;
  std::int64_t pixels = 0;
  for (const PlainFrame& frame : bam.frames) {
    pictures.push_back(&frame.pixels);
    pixels += frame.pixels.size().area();
  }
  ASSET_CHECK(check_bam_pixels(pixels));
  Fidelity fidelity;
  Container file;
  PageBytes pages;
  if (encoding.storage == Storage::pvrz) {
    const PagePacking packing(pictures, encoding.page_px);
    std::vector<BamFrame> frames;
    for (std::size_t i = 0; i < pictures.size(); ++i) {
      const auto [first, count] = packing.blocks_of(i);
      frames.push_back({pictures[i]->size(), bam.frames[i].center, {}, first, count});
    }
    ASSET_TRY(file, paged_bam(std::move(frames), bam.cycles, packing.blocks()));
    pages = encode_pages(packing, encoding, fidelity, output.job);
  } else {
    ASSET_TRY(file, encode_palette_bam(bam, encoding, fidelity, output));
    file.storage = encoding.storage.value_or(Storage::palette);
  }
  ASSET_TRY(Converted made, add_container(std::move(file), pages, false, encoding.effort, output));
  made.frames = bam.frames.size();
  made.cycles = bam.cycles.size();
  made.loss = fidelity.loss();
  return made;
}

Result<Converted> add_unchanged(Container file, const SourcePages& pages, Effort effort,
                                const Destination& output) {
  return add_container(std::move(file), pages.files(), true, effort, output);
}

Result<CopiedMos> copy_pages_of_mos(const std::filesystem::path& input,
                                    infinity::TilesetOptions options, const Destination& copy) {
  options.lenient = false;
  ASSET_TRY(Mos mos, parse_file(copy.job.inputs, input, parse_mos));
  ASSET_TRY(const SourcePages pages, SourcePages::load(mos.file, input, options));
  ASSET_CHECK(
      copy.series.add_pages(mos.file, pages.files(), true, copy.path, copy.outputs, copy.job));
  CopiedMos copied{std::move(mos.file.bytes), {}};
  for (const std::uint32_t number : mos.file.pages())
    copied.pages.push_back(copy.series.file_of(number, copy.path));
  return copied;
}

std::optional<std::string> too_large_for_classic(std::span<const BamFrame> frames) {
  std::vector<std::uint32_t> large;
  for (std::uint32_t i = 0; i < frames.size(); ++i) {
    if (std::max(frames[i].size.width, frames[i].size.height) > classic_frame_px)
      large.push_back(i);
  }
  if (large.empty()) return std::nullopt;
  return concat("classic BG2 shows frames of up to ", classic_frame_px,
                " px a side, which leaves out ", list_of("frame", large), ", from ",
                frames[large[0]].size, " px");
}

}  // namespace asset
