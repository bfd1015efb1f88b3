#include "pipeline/infinity/mos_bam/plain_bam.hpp"

#include "core/file_finder.hpp"
#include "core/file_log.hpp"
#include "core/try.hpp"

namespace asset {

Result<PlainBam> read_plain_bam(const std::filesystem::path& path,
                                const infinity::TilesetOptions& options) {
  ASSET_TRY(const Bam bam,
            parse_file(FileFinder(options.files).files(), path, parse_bam, options.log));
  ASSET_TRY(const SourcePages pages, SourcePages::load(bam.file, path, options));
  return plain_bam_of(bam, pages);
}

PlainBam plain_bam_of(const Bam& bam, const SourcePages& pages) {
  PlainBam plain{{}, bam.cycles};
  for (const BamFrame& frame : bam.frames) {
    const auto blocks = std::span(bam.file.blocks).subspan(frame.first_block, frame.block_count);
    plain.frames.push_back({bam.file.storage == Storage::pvrz ? pages.draw(frame.size, blocks)
                                                              : frame_pixels(frame, bam.palette),
                            frame.center});
  }
  return plain;
}

}  // namespace asset
