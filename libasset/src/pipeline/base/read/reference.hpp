#pragma once

#include <filesystem>
#include <string_view>

namespace asset {

/// A path that may have been written on Windows, with `\`.
[[nodiscard]] std::filesystem::path path_from_any_system(std::string_view text);

/// The file that another names from `folder`, with either separator and in any letter case. Gives
/// the name as written when there is no such file.
[[nodiscard]] std::filesystem::path resolve_reference(const std::filesystem::path& folder,
                                                      std::string_view name);

}  // namespace asset
