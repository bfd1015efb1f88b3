#pragma once

#include <filesystem>
#include <string_view>

namespace asset {

/// A path that may have been written on Windows, with `\`.
[[nodiscard]] std::filesystem::path path_from_any_system(std::string_view text);

/// Finds `name` relative to `folder`, with either separator and in any letter case. Returns the
/// name as written if there is no such file.
[[nodiscard]] std::filesystem::path resolve_reference(const std::filesystem::path& folder,
                                                      std::string_view name);

}  // namespace asset
