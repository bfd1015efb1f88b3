#include "pipeline/base/system/disk.hpp"

#include <algorithm>
#include <array>
#include <asset/core/codes.hpp>
#include <cstring>

#include "core/file_errors.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/system/codes.hpp"

namespace asset {

namespace fs = std::filesystem;
using system::File;
using system::FileKind;

Result<Bytes> Disk::read(const fs::path& path) {
  File file;
  if (const auto failure = file.open(path, File::Mode::read)) {
    const auto twin =
        failure == std::errc::no_such_file_or_directory ? find_in_any_case(path) : std::nullopt;
    if (!twin || *twin == path) return unreadable(path, failure);
    return Error(codes::file_missing, {to_utf8(path)}, "no such file",
                 "letter case matters on this system: write " + to_utf8(*twin));
  }
  const system::FileStatus status = file.status();
  if (status.failure) return unreadable(path, status.failure);
  if (status.kind != FileKind::file)
    return unreadable(path, std::make_error_code(std::errc::is_a_directory));
  ASSET_CHECK(check_file_size(path, status.size));
  Bytes bytes(status.size);
  if (const auto failure = file.read(bytes)) return unreadable(path, failure);
  return bytes;
}

std::vector<std::string> Disk::list(const fs::path& folder) {
  std::vector<system::FolderEntry> entries;
  static_cast<void>(system::list_folder(folder.empty() ? "." : folder, entries));
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (system::FolderEntry& entry : entries) names.push_back(std::move(entry.name));
  return names;
}

bool is_there(const fs::path& path) { return system::status(path).kind != FileKind::none; }

bool is_folder(const fs::path& path) { return system::status(path).kind == FileKind::folder; }

std::optional<fs::path> find_in_any_case(const fs::path& path) {
  if (path.empty() || is_there(path)) return path;
  if (!path.has_relative_path()) return std::nullopt;
  auto folder = find_in_any_case(path.parent_path());
  if (!folder || !path.has_filename()) return folder;
  const std::string wanted = lower_ascii(to_utf8(path.filename()));
  std::vector<std::string> names = Disk().list(*folder);
  std::erase_if(names, [&](const std::string& name) { return lower_ascii(name) != wanted; });
  std::sort(names.begin(), names.end());
  names.insert(names.begin(), to_utf8(path.filename()));
  for (const std::string& name : names) {
    if (fs::path found = *folder / path_from_utf8(name); is_there(found)) return found;
  }
  return std::nullopt;
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  const system::FileStatus first = system::status(a);
  return first.kind != FileKind::none && first.id == system::status(b).id;
}

bool holds_already(const fs::path& path, std::span<const std::byte> bytes) {
  File file;
  if (file.open(path, File::Mode::read)) return false;
  if (const auto status = file.status();
      status.kind != FileKind::file || status.size != bytes.size())
    return false;
  std::array<std::byte, 1 << 16> room;
  while (!bytes.empty()) {
    const auto part = std::span(room).first(std::min(room.size(), bytes.size()));
    if (file.read(part) || std::memcmp(part.data(), bytes.data(), part.size()) != 0) return false;
    bytes = bytes.subspan(part.size());
  }
  return true;
}

std::string head_of(const fs::path& path, std::size_t count) {
  File file;
  if (file.open(path, File::Mode::read) || file.status().kind != FileKind::file) return {};
  std::string head(std::min<std::uint64_t>(count, file.status().size), 0);
  return file.read(std::as_writable_bytes(std::span(head))) ? std::string() : head;
}

fs::path whole_path(const fs::path& path) {
  fs::path whole = normal_path(system::absolute(path.empty() ? "." : path));
  return whole.has_filename() ? whole : whole.parent_path();
}

std::string relative_below(const fs::path& folder, const fs::path& inner) {
  const std::string relative = to_utf8(normal_path(inner).lexically_relative(normal_path(folder)));
  return relative == "." || relative == ".." || relative.starts_with("../") ? "" : relative;
}

fs::path simple_path(const fs::path& path) {
  return std::find(path.begin(), path.end(), "..") == path.end() ? normal_path(path) : path;
}

Result<void> make_folders(const fs::path& folder) {
  if (folder.empty() || is_folder(folder)) return {};
  std::error_code failure = system::make_folder(folder);
  if (failure == std::errc::no_such_file_or_directory && folder.has_relative_path()) {
    ASSET_CHECK(make_folders(folder.parent_path()));
    failure = system::make_folder(folder);
  }
  // Another thread or run may have made it meanwhile.
  if (!failure || is_folder(folder)) return {};
  return write_refusal(folder, "make the folder", failure);
}

Error write_refusal(const fs::path& path, std::string_view action, const std::error_code& cause) {
  const bool is_held = system::is_windows && cause == std::errc::device_or_resource_busy;
  return {codes::write_refused,
          {to_utf8(path)},
          concat("cannot ", action, ": ", cause.message()),
          is_held ? "close the game, editor or viewer that shows it" : ""};
}

}  // namespace asset
