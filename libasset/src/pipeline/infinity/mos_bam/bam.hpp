#pragma once

#include <array>
#include <asset/image/image.hpp>
#include <optional>

#include "pipeline/infinity/mos_bam/container.hpp"

namespace asset {

/// The limit for all frames together, which may share their data.
inline constexpr std::int64_t max_bam_pixels = std::int64_t{1} << 28;
/// Classic BG2 shows no larger frame.
inline constexpr std::int32_t classic_frame_px = 256;
inline constexpr std::uint8_t bam_shadow_index = 1;

/// Frame numbers. An entry without one shows nothing. A cycle may be empty, and still has its
/// number.
using BamCycle = std::vector<std::optional<std::uint32_t>>;

struct BamPalette {
  std::array<std::byte, 1024> entries{};  ///< Blue, green, red and alpha, where 0 is opaque.
  std::uint8_t run_index = 0;             ///< The index that is run-length coded.

  /// Returns the transparent index: the first entry that is the colour key, or else 0.
  [[nodiscard]] std::uint8_t clear_index() const;
  /// Straight alpha.
  [[nodiscard]] std::array<Rgba, 256> colors() const;
};

struct BamFrame {
  Size size;     ///< May have no pixels.
  Point center;  ///< The pixel that is drawn at the sprite's position. May lie outside.
  std::vector<std::uint8_t> indices{};  ///< V1 only.
  std::uint32_t first_block = 0;        ///< V2 only.
  std::uint32_t block_count = 0;
};

struct Bam {
  Container file;
  std::vector<BamFrame> frames{};
  std::vector<BamCycle> cycles{};
  BamPalette palette{};  ///< V1 only.
};

/// Reads a V1, BAMC or V2. A truncated frame is filled with transparent pixels, with a warning.
/// Diagnostics name no file.
[[nodiscard]] Result<Bam> parse_bam(std::span<const std::byte> bytes, LogSink* log = nullptr);

/// Fails above `max_bam_pixels`.
[[nodiscard]] Result<void> check_bam_pixels(std::int64_t pixels);

/// Straight alpha. Requires a frame of a V1.
[[nodiscard]] Image frame_pixels(const BamFrame& frame, const BamPalette& palette);

// Both fail when a count, a side or a centre does not fit its field, or the file would pass a
// limit of `parse_bam`.

[[nodiscard]] Result<Container> palette_bam(std::span<const BamFrame> frames,
                                            std::span<const BamCycle> cycles,
                                            const BamPalette& palette);
/// Builds a BAM V2. Frames keep their numbers. A cycle whose frames are not consecutive gets copies
/// of them after the last frame.
[[nodiscard]] Result<Container> paged_bam(std::vector<BamFrame> frames,
                                          std::span<const BamCycle> cycles,
                                          std::vector<PageBlock> blocks);

}  // namespace asset
