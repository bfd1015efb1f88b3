#pragma once

// The container that MOS and BAM files share: three kinds of storage, and blocks on shared pages.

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

struct Container {
  std::string_view family;  ///< `MOS` or `BAM`.
  Storage storage = Storage::palette;
  Bytes bytes{};  ///< The file's bytes, after inflating a compressed one.
  std::vector<PageBlock> blocks{};
  std::size_t blocks_at = 0;  ///< The offset of the blocks in `bytes`.
  Bytes compressed{};         ///< A compressed file as it was read, so that it can stay as it is.

  /// `MOS V1`, `MOSC` or `MOS V2`.
  [[nodiscard]] std::string format() const;
  [[nodiscard]] std::set<std::uint32_t> pages() const;
};

/// Detects the storage from the signature, and inflates. The result borrows `family`.
[[nodiscard]] Result<Container> parse_container(std::span<const std::byte> bytes,
                                                std::string_view family);
/// Returns a writer that starts with the signature.
[[nodiscard]] ByteWriter begin_container(std::string_view family, Storage storage);
/// Returns the file's bytes, compressed if its storage says so.
[[nodiscard]] Bytes format_container(const Container& file, Effort effort);

/// Reads `file.blocks`. Fails on a coordinate above `limits::image_side`.
[[nodiscard]] Result<void> read_page_blocks(Container& file, std::uint32_t offset,
                                            std::uint32_t count);
/// Adds what the blocks cover of a picture to `drawn_pixels`, and fails above a limit: blocks may
/// overlap, so a small file could take any time to draw.
[[nodiscard]] Result<void> count_drawn_pixels(std::span<const PageBlock> blocks, Size picture,
                                              std::int64_t& drawn_pixels);
/// Limits the pixels that no block covers. They cost no bytes, so a small file could claim any
/// number.
[[nodiscard]] Result<void> check_blank_pixels(std::int64_t stated, std::int64_t drawn);
/// Builds a V2 file from `head` and these blocks.
[[nodiscard]] Container paged_container(std::string_view family, ByteWriter& head,
                                        std::vector<PageBlock> blocks);

/// Returns a name such as `MOS0042`.
[[nodiscard]] std::string mos_page_name(std::uint32_t page);
/// The number of the page that has this file name, in any letter case.
[[nodiscard]] std::optional<std::uint32_t> mos_page_number(std::string_view file_name);

}  // namespace asset
