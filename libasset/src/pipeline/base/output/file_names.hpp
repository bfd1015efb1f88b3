#pragma once

#include <asset/core/result.hpp>
#include <filesystem>
#include <string>
#include <string_view>

namespace asset {

/// Makes a `/`-separated path valid and visible on every system. `_` replaces the characters that
/// Windows forbids, those of `also_unfit`, and a dot or space at either end of a name. It is also
/// put before a device name such as `CON`.
[[nodiscard]] std::string portable_path(std::string_view path, std::string_view also_unfit = {});

/// Refuses a file that Windows cannot hold, or that its other programs could not open or delete.
[[nodiscard]] Result<void> check_windows_name(const std::filesystem::path& path);

}  // namespace asset
