#include "pipeline/base/read/flare_text.hpp"

#include <algorithm>

#include "core/file_kind.hpp"
#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/read/codes.hpp"
#include "pipeline/base/read/reference.hpp"
#include "pipeline/base/read/text_file.hpp"
#include "pipeline/base/system/disk.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

// The nearest folder above that has a mod's settings; else the one above `maps` or `animations`.
fs::path mod_root_of(const fs::path& file) {
  const fs::path own = file.has_parent_path() ? file.parent_path() : ".";
  std::optional<fs::path> by_name;
  for (fs::path folder = own; whole_path(folder).has_relative_path();) {
    if (is_there(folder / "settings.txt")) return folder;
    const fs::path name = whole_path(folder).filename();
    folder = normal_path(folder / "..");
    if (!by_name && (name == "maps" || name == "animations")) by_name = folder;
  }
  return by_name.value_or(own);
}

void add_flare_line(std::vector<FlareSection>& sections, std::string_view line,
                    const Place& place) {
  std::vector<FlareEntry>& entries = sections.back().entries;
  if (line.starts_with('[')) {
    sections.push_back({std::string(trim(line.substr(1, line.find(']') - 1))), place});
  } else if (const std::size_t equals = line.find('='); equals != std::string_view::npos) {
    entries.push_back({std::string(trim(line.substr(0, equals))),
                       std::string(trim(line.substr(equals + 1))), place});
  } else if (!entries.empty()) {
    entries.back().rows.emplace_back(place.line, line);
  }
}

}  // namespace

const FlareEntry* FlareSection::find(std::string_view key) const {
  const auto found = std::find_if(entries.rbegin(), entries.rend(),
                                  [&](const FlareEntry& entry) { return entry.key == key; });
  return found != entries.rend() ? &*found : nullptr;
}

std::string_view FlareSection::value(std::string_view key) const {
  const FlareEntry* entry = find(key);
  return entry != nullptr ? std::string_view(entry->value) : std::string_view();
}

FlareMods::FlareMods(const fs::path& file, InputFiles& files) : files_(files) {
  const fs::path own = mod_root_of(file);
  add_with_requirements(own);
  const fs::path lowest = normal_path(own / ".." / "default");
  if (is_there(lowest)) add_with_requirements(lowest);
  std::reverse(roots_.begin(), roots_.end());
}

// Adds the highest first.
void FlareMods::add_with_requirements(const fs::path& root) {
  if (std::any_of(roots_.begin(), roots_.end(),
                  [&](const fs::path& each) { return whole_path(each) == whole_path(root); }))
    return;
  const std::size_t position = roots_.size();
  roots_.push_back(root);
  const auto settings = read(root / "settings.txt");
  if (!settings) return;
  for (const std::string_view required : flare_values(settings->front().value("requires"))) {
    const std::string_view name = trim(required.substr(0, required.find(':')));
    if (!stays_in_folder(name)) continue;
    // A mod that is required later lies above those required before it.
    const auto known = std::ssize(roots_);
    add_with_requirements(normal_path(root / ".." / path_from_utf8(name)));
    std::rotate(roots_.begin() + static_cast<std::ptrdiff_t>(position) + 1, roots_.begin() + known,
                roots_.end());
  }
}

std::optional<fs::path> FlareMods::find(std::string_view name) const {
  for (auto root = roots_.rbegin(); root != roots_.rend() && !name.empty(); ++root) {
    fs::path path = resolve_reference(*root, name);
    if (is_there(path)) return path;
    // A file that appears here would win.
    if (is_there(path.parent_path())) files_.note_searched(path.parent_path());
  }
  return std::nullopt;
}

Result<fs::path> FlareMods::require(std::string_view name, const Place& named_at) const {
  if (auto path = find(name)) return *std::move(path);
  std::string mods;
  for (const fs::path& root : roots_) mods = concat(to_utf8(root), mods.empty() ? "" : ", ", mods);
  return Error(codes::file_missing, named_at,
               concat(in_quotes(name), " is in none of the mods ", mods),
               "put the mods that settings.txt requires beside this one");
}

std::optional<fs::path> FlareMods::find_below(const fs::path& file) const {
  std::optional<fs::path> name;
  for (std::size_t i = roots_.size(); i-- > 0;) {
    if (name && is_there(roots_[i] / *name)) return roots_[i] / *name;
    const fs::path within = whole_path(file).lexically_relative(whole_path(roots_[i]));
    if (!name && stays_in_folder(to_utf8(within))) name = within;
  }
  return std::nullopt;
}

Result<std::vector<FlareSection>> FlareMods::read(const fs::path& file) const {
  std::vector<FlareSection> sections{{{}, {to_utf8(file)}}};
  std::vector<fs::path> open;
  std::int32_t files_left = limits::nesting;
  ASSET_CHECK(read_into(sections, file, open, files_left));
  return sections;
}

Result<void> FlareMods::read_into(std::vector<FlareSection>& sections, const fs::path& file,
                                  std::vector<fs::path>& open, std::int32_t& files_left) const {
  Place place{to_utf8(file)};
  if (files_left-- == 0)
    return Error(codes::over_limit, place,
                 concat("more than ", limits::nesting, " files are included"));
  ASSET_TRY(const Bytes bytes, files_.read(file));
  if (!bytes.empty() && is_known_kind(bytes))
    return wrong_kind_error(bytes, "a Flare text file").in_file(place.file);
  open.push_back(whole_path(file));
  const std::string text = decode_lines(bytes);
  if (const auto valid = check_utf8(text); !valid) return valid.error().in_file(place.file);
  bool is_first = true;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    ++place.line;
    if (line.empty() || line.starts_with('#')) continue;
    if (std::exchange(is_first, false) && line == "APPEND") {
      if (const auto lower = find_below(file))
        ASSET_CHECK(read_into(sections, *lower, open, files_left));
    } else if (line.starts_with("INCLUDE ")) {
      ASSET_TRY(const fs::path included, require(trim(line.substr(8)), place));
      if (std::find(open.begin(), open.end(), whole_path(included)) != open.end())
        return Error(codes::include_loop, place, concat(to_utf8(included), " includes itself"));
      ASSET_CHECK(read_into(sections, included, open, files_left));
    } else {
      add_flare_line(sections, line, place);
    }
  }
  open.pop_back();
  return {};
}

std::vector<std::string_view> flare_values(std::string_view text) {
  std::vector<std::string_view> values;
  for (text = trim(text); !text.empty();) {
    const std::size_t end = std::min(text.find_first_of(",;"), text.size());
    values.push_back(trim(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return values;
}

Result<std::vector<std::int32_t>> flare_integers(const FlareEntry& entry, std::size_t count,
                                                 std::string_view form) {
  std::vector<std::int32_t> numbers;
  for (const std::string_view value : flare_values(entry.value)) {
    const auto number = parse_number<std::int32_t>(value);
    if (!number) return flare_value_error(entry, form);
    numbers.push_back(*number);
  }
  if (numbers.size() != count) return flare_value_error(entry, form);
  return numbers;
}

std::optional<std::int64_t> flare_duration_us(std::string_view text) {
  const std::size_t suffix = text.ends_with("ms") ? 2 : text.ends_with('s') ? 1 : 0;
  const auto count = parse_number<std::uint32_t>(trim(text.substr(0, text.size() - suffix)));
  if (!count) return std::nullopt;
  return std::int64_t{*count} * (suffix == 1 ? 1'000'000 : 1000);
}

Error flare_value_error(const FlareEntry& entry, std::string_view wanted) {
  return {
      codes::bad_attribute, entry.place,
      concat(entry.key, " should be ", wanted, ", but is ", in_quotes(entry.value.substr(0, 80)))};
}

}  // namespace asset
