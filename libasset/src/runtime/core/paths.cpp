#include "core/paths.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

constexpr bool has_wide_paths = sizeof(fs::path::value_type) > 1;

// MinGW's library takes the two separators of a network path for one.
bool loses_a_separator(const fs::path& path) {
  const auto is_separator = [&](std::size_t at) {
    return path.native()[at] == '/' || path.native()[at] == '\\';
  };
  return has_wide_paths && path.native().size() > 2 && is_separator(0) && is_separator(1) &&
         !is_separator(2) && !path.has_root_name();
}

}  // namespace

fs::path normal_path(const fs::path& path) {
  return loses_a_separator(path) ? fs::path("/") += path.lexically_normal()
                                 : path.lexically_normal();
}

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return (loses_a_separator(path) ? "/" : "") + std::string(text.begin(), text.end());
}

fs::path path_from_utf8(std::string_view text) {
  if (!has_wide_paths || is_utf8(text)) return std::u8string(text.begin(), text.end());
  // The conversion would throw.
  std::string mended;
  while (!text.empty()) append_code_point(mended, take_code_point(text).value_or(0xFFFD));
  return path_from_utf8(mended);
}

bool stays_in_folder(std::string_view name) {
  std::string slashed(name);
  std::replace(slashed.begin(), slashed.end(), '\\', '/');
  const bool has_drive = name.size() >= 2 && name[1] == ':';
  if (name.empty() || slashed.front() == '/' || has_drive) return false;
  if (name.find('\0') != std::string_view::npos) return false;
  const auto parts = split(slashed, '/');
  return std::find(parts.begin(), parts.end(), "..") == parts.end();
}

}  // namespace asset
