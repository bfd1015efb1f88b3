#pragma once

#include <asset/image/image.hpp>

#include "pipeline/base/job/workers.hpp"
#include "pipeline/infinity/mos_bam/container.hpp"
#include "pipeline/infinity/tileset/fidelity.hpp"

namespace asset {

/// One picture.
struct Mos {
  Container file;
  Size size{};
  Image pixels{};  ///< V1 only; the colour key is transparent at any index. A V2 has blocks.
  /// `MBC` or `MOZ` for such a file. It counts as a V1, but `file` has no bytes.
  std::string_view packed_format{};
};

/// Reads a V1, MOSC, V2, MBC or MOZ. Errors name no file.
[[nodiscard]] Result<Mos> parse_mos(std::span<const std::byte> bytes);

/// Builds a MOS V1. Alpha below 128 becomes transparent. A block of at most 256 colours is
/// lossless.
[[nodiscard]] Result<Container> palette_mos(const Image& picture, Effort effort,
                                            const Workers& workers, Fidelity& fidelity);
/// Builds a MOS V2 from PVRZ blocks.
[[nodiscard]] Container paged_mos(Size size, std::vector<PageBlock> blocks);

}  // namespace asset
