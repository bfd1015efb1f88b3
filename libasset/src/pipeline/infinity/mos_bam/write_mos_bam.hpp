#pragma once

#include "pipeline/infinity/mos_bam/bam_palette.hpp"
#include "pipeline/infinity/mos_bam/page_series.hpp"
#include "pipeline/infinity/mos_bam/plain_bam.hpp"
#include "pipeline/infinity/tileset/write_tileset.hpp"

namespace asset {

struct MosBamEncoding {
  /// The default is a V1, which every game loads, with a warning if that loses partial alpha.
  std::optional<Storage> storage{};
  Effort effort = Effort::normal;
  std::int32_t page_px = 1024;
  std::optional<infinity::BlockFormat> texture{};  ///< The default is BC3 for partial alpha.
  /// A BAM V1 whose palette is reused. Unchanged pixels keep their indices.
  std::filesystem::path palette_from{};
  bool for_classic = false;  ///< Warns of frames that the classic games do not show.
};

/// Where a result goes. Its pages go beside it.
struct Destination {
  const std::filesystem::path& path;
  PageSeries& series;
  OutputSet& outputs;
  Job& job;
};

/// Gives the frames the one palette of a V1. Warnings name `output`.
[[nodiscard]] Result<IndexedFrames> index_bam_frames(std::span<const PlainFrame> frames,
                                                     const MosBamEncoding& encoding,
                                                     Fidelity& fidelity,
                                                     const std::filesystem::path& output, Job& job);

[[nodiscard]] Result<Converted> add_mos(const Image& picture, const MosBamEncoding& encoding,
                                        const Destination& output);
/// Requires that the cycles name only frames that exist.
[[nodiscard]] Result<Converted> add_bam(const PlainBam& bam, const MosBamEncoding& encoding,
                                        const Destination& output);

/// Adds a parsed file without re-encoding it: only its compression and page numbers change.
/// Requires undamaged pages.
[[nodiscard]] Result<Converted> add_unchanged(Container file, const SourcePages& pages,
                                              Effort effort, const Destination& output);

struct CopiedMos {
  Bytes bytes;
  std::vector<std::filesystem::path> pages;
};

/// Adds the pages of the MOS V2 at `input` beside its copy, under free numbers. The caller adds
/// the bytes, which name those.
[[nodiscard]] Result<CopiedMos> copy_pages_of_mos(const std::filesystem::path& input,
                                                  infinity::TilesetOptions options,
                                                  const Destination& copy);

/// Says which frames the classic games do not show, if there are any.
[[nodiscard]] std::optional<std::string> too_large_for_classic(std::span<const BamFrame> frames);

}  // namespace asset
