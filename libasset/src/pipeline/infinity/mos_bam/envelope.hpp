#pragma once

// What MOS and BAM files have alike: three ways to store pixels, and blocks on shared pages.

#include <array>
#include <asset/core/file_reader.hpp>
#include <asset/core/geometry.hpp>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/base/output/byte_writer.hpp"
#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

enum class Storage : std::uint8_t {
  palette,     ///< V1.
  compressed,  ///< MOSC or BAMC: a V1 file in a zlib stream.
  pvrz,        ///< V2, whose pixels lie on `MOS` pages.
};
inline constexpr std::array<std::string_view, 3> storage_names{"palette", "compressed", "pvrz"};

inline constexpr std::uint32_t last_mos_page = 99'999;
inline constexpr std::size_t page_block_bytes = 28;

/// A rectangle of a page, and its place in the picture.
struct PageBlock {
  std::uint32_t page = 0;
  Rect source;
  Point target;
};

struct Envelope {
  std::string_view family;  ///< `MOS` or `BAM`.
  Storage storage = Storage::palette;
  Bytes bytes{};  ///< The file; of a compressed one, the V1 file in it.
  std::vector<PageBlock> blocks{};
  std::size_t blocks_at = 0;  ///< In `bytes`.

  /// `MOS V1`, `MOSC` or `MOS V2`.
  [[nodiscard]] std::string format() const;
  [[nodiscard]] std::set<std::uint32_t> pages() const;
};

/// Tells the storage from the signature, and inflates. `family` must outlive the result.
[[nodiscard]] Result<Envelope> open_envelope(std::span<const std::byte> bytes,
                                             std::string_view family);
/// A writer that has the signature.
[[nodiscard]] ByteWriter begin_envelope(std::string_view family, Storage storage);
/// The bytes of the file, compressed if its storage is.
[[nodiscard]] Bytes seal_envelope(const Envelope& file, Effort effort);

/// Fills in the blocks. No coordinate of theirs exceeds `limits::image_side`.
[[nodiscard]] Result<void> read_page_blocks(Envelope& file, std::uint32_t offset,
                                            std::uint32_t count);
/// Adds what the blocks cover of a picture to `drawn_pixels`, and fails above a limit: blocks may
/// overlap, so a small file could take any time to draw.
[[nodiscard]] Result<void> count_drawn_pixels(std::span<const PageBlock> blocks, Size picture,
                                              std::int64_t& drawn_pixels);
/// What no block covers is transparent and costs no bytes, so a small file could claim any amount.
[[nodiscard]] Result<void> check_blank_pixels(std::int64_t stated, std::int64_t drawn);
/// Ends the file that `head` starts with these blocks.
[[nodiscard]] Envelope paged_envelope(std::string_view family, ByteWriter& head,
                                      std::vector<PageBlock> blocks);

/// `MOS0042`.
[[nodiscard]] std::string mos_page_name(std::uint32_t page);
/// The number of the page that has this file name, in any letter case.
[[nodiscard]] std::optional<std::uint32_t> mos_page_number(std::string_view file_name);

}  // namespace asset
