#include "pipeline/base/output/depfile.hpp"

#include <asset/core/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/system/system.hpp"

namespace asset {
namespace {

Result<std::string> escape_for_make(std::string_view path) {
  if (path.find_first_of("\r\n\t") != std::string_view::npos) {
    return Error(codes::unsafe_path, {std::string(path)},
                 "a depfile cannot hold a path with a line break or a tab", "rename the file");
  }
  // Make, Ninja and CMake all know a drive's colon, and only some its escape.
  const bool has_drive = system::is_windows && path.size() > 2 && path.substr(1, 2) == ":/";
  std::string escaped(path.substr(0, has_drive ? 2 : 0));
  for (const char letter : path.substr(escaped.size())) {
    if (letter == ' ' || letter == '#' || letter == ':') escaped += '\\';
    if (letter == '$') escaped += '$';
    escaped += letter;
  }
  return escaped;
}

}  // namespace

Result<std::string> format_depfile(std::string_view target,
                                   const std::set<std::string>& dependencies) {
  ASSET_TRY(std::string rule, escape_for_make(target));
  rule += ':';
  std::string empty_rules;
  for (const std::string& dependency : dependencies) {
    ASSET_TRY(const std::string escaped, escape_for_make(dependency));
    rule += " \\\n  " + escaped;
    // Make would read these in a target as an assignment, a pattern or a recipe.
    if (escaped.find_first_of("=%;") == std::string::npos) empty_rules += escaped + ":\n";
  }
  return concat(rule, '\n', empty_rules);
}

}  // namespace asset
