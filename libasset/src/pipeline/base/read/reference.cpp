#include "pipeline/base/read/reference.hpp"

#include <algorithm>
#include <string>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "pipeline/base/system/disk.hpp"

namespace asset {

std::filesystem::path path_from_any_system(std::string_view text) {
  std::string slashed(text);
  std::replace(slashed.begin(), slashed.end(), '\\', '/');
  return path_from_utf8(slashed);
}

std::filesystem::path resolve_reference(const std::filesystem::path& folder,
                                        std::string_view name) {
  const std::filesystem::path written = folder / path_from_any_system(name);
  // Editors resolve `..` lexically, but the system follows links.
  std::filesystem::path normal = normal_path(written);
  if (is_there(normal)) return normal;
  return is_there(written) ? written : find_in_any_case(normal).value_or(normal);
}

}  // namespace asset
