#include "cli/wildcards.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/read/names.hpp"
#include "pipeline/base/system/disk.hpp"

namespace asset::cli {
namespace {

// Brackets are ordinary letters in Windows' patterns.
std::string as_glob(std::string_view pattern) {
  std::string glob;
  for (const char letter : system::fold_name(pattern))
    glob += letter == '[' ? "[[]" : std::string(1, letter);
  return glob == "*.*" ? "*" : glob;
}

// The first `settled` characters of `path` are literal.
void add_matches(const std::string& path, std::size_t settled, std::vector<std::string>& matches) {
  const std::size_t wildcard = path.find_first_of("*?", settled);
  if (wildcard == std::string::npos) {
    if (is_there(path_from_utf8(path))) matches.push_back(path);
    return;
  }
  const std::size_t start = path.find_last_of("/\\:", wildcard) + 1;
  const std::size_t end = std::min(path.find_first_of("/\\", wildcard), path.size());
  const std::string folder = path.substr(0, start), glob = as_glob(path.substr(start, end - start));
  std::vector<std::string> names = Disk().list(path_from_utf8(folder));
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) {
    if ((!name.starts_with('.') || glob.starts_with('.')) &&
        glob_matches(glob, system::fold_name(name)))
      add_matches(concat(folder, name, path.substr(end)), start + name.size(), matches);
  }
}

}  // namespace

Result<void> expand_wildcards(const Command& command, Arguments& arguments) {
  for (const Operand& operand : command.operands) {
    if (!operand.names_files || !arguments.has(operand.name)) continue;
    std::vector<std::string> paths;
    for (const std::string& given : arguments.all(operand.name)) {
      const std::size_t before = paths.size();
      add_matches(given, given.starts_with(R"(\\?\)") ? 4 : 0, paths);
      if (paths.size() == before) paths.push_back(given);
    }
    if (!operand.repeatable && paths.size() > 1) {
      return Error(codes::usage, {},
                   concat(in_quotes(arguments.text(operand.name)), " matches ", paths.size(),
                          " files, but ", operand.name, " is one"));
    }
    arguments.set(operand.name, std::move(paths));
  }
  return {};
}

}  // namespace asset::cli
