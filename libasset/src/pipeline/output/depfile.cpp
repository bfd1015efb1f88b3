#include "pipeline/output/depfile.hpp"

#include <asset/core/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"

namespace asset {
namespace {

Result<std::string> escape_for_make(std::string_view path) {
  if (path.find_first_of("\r\n\t") != std::string_view::npos) {
    return Error(codes::unsafe_path, {std::string(path)},
                 "a depfile cannot hold a path with a line break or a tab", "rename the file");
  }
  std::string escaped;
  for (const char letter : path) {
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
