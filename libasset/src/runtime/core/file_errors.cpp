#include "core/file_errors.hpp"

#include <asset/core/codes.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace asset {

Error unreadable(const std::filesystem::path& path, const std::error_code& cause) {
  Place place{to_utf8(path)};
  if (cause == std::errc::no_such_file_or_directory || cause == std::errc::not_a_directory) {
    return {codes::file_missing, place, "no such file"};
  }
  if (cause == std::errc::too_many_symbolic_link_levels)
    return {codes::file_missing, place, "its links lead round in a circle", "mend the link"};
  if (cause == std::errc::is_a_directory || cause == std::errc::not_supported) {
    return {codes::wrong_kind, place, "a file is needed, but this is a folder or a device"};
  }
  return {codes::read_refused, place, "cannot read it: " + cause.message()};
}

Result<void> check_file_size(const std::filesystem::path& path, std::uint64_t size) {
  if (size <= limits::file_bytes) return {};
  return Error(codes::over_limit, {to_utf8(path)},
               concat(size, " bytes exceed the limit of ", limits::file_bytes, " a file"));
}

}  // namespace asset
