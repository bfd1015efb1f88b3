#pragma once

// The constants of KTX 2.0 that its reader and its writer share.

#include <cstdint>
#include <string_view>

namespace asset::ktx2 {

inline constexpr std::string_view signature = "\xABKTX 20\xBB\r\n\x1A\n";
inline constexpr std::uint32_t level_index_offset = 80;
inline constexpr std::uint32_t level_entry_bytes = 24;
inline constexpr std::uint32_t scheme_offset = 44;
inline constexpr std::uint32_t scheme_none = 0;
inline constexpr std::uint32_t scheme_zstd = 2;
/// The byte of flags in the data format descriptor.
inline constexpr std::uint32_t descriptor_flags_offset = 15;
inline constexpr std::uint8_t flag_premultiplied = 1;

}  // namespace asset::ktx2
