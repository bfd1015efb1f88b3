#include "pipeline/base/output/depfile.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <map>
#include <optional>

#include "core/text.hpp"
#include "pipeline/base/system/disk.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

// Make, Ninja and CMake all accept a drive's colon, but not all accept it escaped.
std::size_t drive_length(std::string_view path) {
  return system::is_windows && path.size() > 2 && path.substr(1, 2) == ":/" ? 2 : 0;
}

std::string escape_for_make(std::string_view path) {
  std::string escaped(path.substr(0, drive_length(path)));
  for (const char letter : path.substr(escaped.size())) {
    if (letter == ' ' || letter == '#' || letter == ':') escaped += '\\';
    if (letter == '$') escaped += '$';
    escaped += letter;
  }
  return escaped;
}

// Whether Make, Ninja and CMake all read the path as itself. CMake drops the escapes of `#$:`.
bool is_depfile_safe(const fs::path& path) {
  const std::string text = to_utf8(path);
  std::string_view name = std::string_view(text).substr(drive_length(text));
  while (name.starts_with("./")) name.remove_prefix(2);
  const auto is_safe = [](char letter) {
    return static_cast<unsigned char>(letter) > 127 || (letter >= '0' && letter <= '9') ||
           (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           std::string_view("/._- +,~(){}@!").find(letter) != std::string_view::npos;
  };
  // Make has `~user`, `-llibrary`, `.SPECIAL_TARGET` and `archive(member)`.
  const bool is_special_to_make =
      name.starts_with('~') || name.starts_with("-l") ||
      (name.size() > 1 && name[0] == '.' && name[1] >= 'A' && name[1] <= 'Z') ||
      name.ends_with(')') || name.find(") ") != std::string_view::npos;
  return std::ranges::all_of(name, is_safe) && !is_special_to_make && !name.ends_with(' ');
}

/// Symbolic links with safe names. A build tool follows them, so it also sees a file that is edited
/// in place, which the time of its folder does not show.
class DepfileLinks {
 public:
  /// Removes the links of the previous run.
  explicit DepfileLinks(const fs::path& depfile)
      : folder_(depfile.parent_path() /
                path_from_utf8(concat('.', to_utf8(depfile.filename()), ".links"))) {
    if (!is_depfile_safe(folder_))
      folder_ = whole_path(folder_).lexically_proximate(whole_path("."));
    std::error_code failure;
    std::size_t count = 0;
    while (fs::is_symlink(link_path(count), failure)) system::remove_file(link_path(count++));
    if (count > 0) system::remove_empty_folder(folder_);
  }

  /// Returns a safe path to the same file. All files of an unsafe folder share one link.
  std::optional<fs::path> safe_path_to(const fs::path& path) {
    const fs::path name = path.filename();
    if (path.has_parent_path() && name != ".." && !is_depfile_safe(path.parent_path()) &&
        is_depfile_safe(name)) {
      const auto folder = safe_path_to(path.parent_path());
      return folder ? std::optional(*folder / name) : std::nullopt;
    }
    if (const auto known = links_.find(path); known != links_.end()) return known->second;
    if (system::is_windows || !is_depfile_safe(folder_) || !make_folders(folder_)) return {};
    const fs::path link = link_path(links_.size());
    std::error_code failure;
    fs::create_symlink(system::absolute(path), link, failure);
    if (failure) return {};
    return links_[path] = link;
  }

 private:
  [[nodiscard]] fs::path link_path(std::size_t index) const { return folder_ / concat(index); }

  fs::path folder_;
  std::map<fs::path, fs::path> links_;
};

std::string name_in_depfile(const fs::path& path, DepfileLinks& links) {
  if (is_depfile_safe(path)) return to_utf8(path);
  if (const auto link = links.safe_path_to(path)) return to_utf8(*link);
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (!is_folder(path) && is_depfile_safe(folder)) return to_utf8(folder);
  // A folder further up would show no change at all. A missing file makes the step always run.
  return "libasset-always-out-of-date";
}

}  // namespace

Result<std::string> format_depfile(std::string_view target,
                                   const std::set<std::string>& dependencies,
                                   const fs::path& depfile) {
  if (target.find_first_of("\r\n\t") != std::string_view::npos) {
    return Error(codes::unsafe_path, {std::string(target)},
                 "a depfile's target cannot have a line break or a tab", "rename the file");
  }
  DepfileLinks links(depfile);
  std::set<std::string> names;
  for (const std::string& path : dependencies)
    names.insert(name_in_depfile(path_from_utf8(path), links));
  std::string rule = escape_for_make(target) + ':';
  std::string empty_rules;
  for (const std::string& name : names) {
    rule += " \\\n  " + escape_for_make(name);
    empty_rules += escape_for_make(name) + ":\n";
  }
  return concat(rule, '\n', empty_rules);
}

}  // namespace asset
