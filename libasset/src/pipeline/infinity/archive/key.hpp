#pragma once

#include <asset/core/result.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace asset {

inline constexpr std::uint16_t tis_resource_type = 0x3EB;

/// Returns an extension such as `TIS`, or an empty one for a type that is not graphics.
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
  std::string name;  ///< As stored; it may not be a safe file name.
  std::uint16_t type = 0;
  Locator locator;  ///< May refer to an archive that the KEY lacks.
};

/// A game's index, `chitin.key`.
struct KeyFile {
  std::vector<std::string> archives;  ///< Paths as stored.
  std::vector<KeyResource> resources;
};

/// Errors name no file.
[[nodiscard]] Result<KeyFile> parse_key(std::span<const std::byte> bytes);

}  // namespace asset
