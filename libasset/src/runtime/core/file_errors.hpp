#pragma once

#include <asset/core/result.hpp>
#include <cstdint>
#include <filesystem>
#include <system_error>

namespace asset {

[[nodiscard]] Error unreadable(const std::filesystem::path& path, const std::error_code& cause);
[[nodiscard]] Result<void> check_file_size(const std::filesystem::path& path, std::uint64_t size);

}  // namespace asset
