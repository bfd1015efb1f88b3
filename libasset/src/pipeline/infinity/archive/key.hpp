#pragma once

#include <asset/core/result.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace asset {

inline constexpr std::uint16_t tis_resource_type = 0x3EB;

/// `TIS` for `tis_resource_type`. Empty for a type that has nothing to do with graphics.
[[nodiscard]] std::string_view extension_of_resource(std::uint16_t type);
/// In any letter case.
[[nodiscard]] bool is_resource_extension(std::string_view extension);

/// Where a resource lies.
struct Locator {
  std::uint32_t bits = 0;

  [[nodiscard]] std::uint32_t archive() const { return bits >> 20; }
  [[nodiscard]] std::uint32_t tileset() const { return bits >> 14 & 0x3F; }
  [[nodiscard]] std::uint32_t file() const { return bits & 0x3FFF; }
};

struct KeyResource {
  std::string name;  ///< As the file has it: it may be no safe name for a file.
  std::uint16_t type = 0;
  Locator locator;  ///< Its archive may be one that the KEY lacks.
};

/// A game's index, `chitin.key`.
struct KeyFile {
  std::vector<std::string> archives;  ///< Paths as the file has them.
  std::vector<KeyResource> resources;
};

/// Errors name no file.
[[nodiscard]] Result<KeyFile> parse_key(std::span<const std::byte> bytes);

}  // namespace asset
