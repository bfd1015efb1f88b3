#pragma once

#include <filesystem>

namespace asset {

/// `lexically_normal`, which under MinGW would make `\\server\share` a folder of the current drive.
[[nodiscard]] std::filesystem::path normal_path(const std::filesystem::path& path);

}  // namespace asset
