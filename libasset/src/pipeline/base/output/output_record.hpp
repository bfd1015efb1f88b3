#pragma once

// The hidden file in which a folder remembers the outputs that were written into it.

#include <asset/core/file_reader.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace asset {

inline constexpr std::string_view output_record_name = ".asset-outputs";

struct Checksum {
  std::uint32_t crc32 = 0;
  std::optional<std::uint32_t> pixel_crc32{};  ///< Of a still PNG, as 8-bit RGBA.
  friend bool operator==(const Checksum&, const Checksum&) = default;
};

/// Decodes a PNG unless `pixel_crc32` is given.
[[nodiscard]] Checksum checksum_of(std::span<const std::byte> bytes,
                                   std::optional<std::uint32_t> pixel_crc32 = {});
/// Whether these are the same bytes, the same text with other line ends, or the same pixels.
[[nodiscard]] bool has_checksum(std::span<const std::byte> bytes, const Checksum& checksum);

struct RecordedOutput {
  std::string file;  ///< From the record's folder.
  Checksum checksum;
  std::string owner{};  ///< The manifest in that folder to which it belongs, if any.
  bool is_preview = false;
  friend bool operator==(const RecordedOutput&, const RecordedOutput&) = default;
};

/// By `system::fold_name` of the file.
using OutputRecord = std::map<std::string, RecordedOutput>;

/// None when this is no record. Damaged lines are skipped, so that a merge conflict loses little.
[[nodiscard]] std::optional<OutputRecord> parse_output_record(std::span<const std::byte> bytes);
[[nodiscard]] std::string format_output_record(const OutputRecord& record);

}  // namespace asset
