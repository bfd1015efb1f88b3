#include "pipeline/base/output/ownership.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pipeline/base/system/disk.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

std::string record_key(const fs::path& folder, const fs::path& path) {
  return system::fold_name(relative_below(folder, path));
}

// From the nearest. The empty path is the working folder.
std::vector<fs::path> folders_above(fs::path path) {
  std::vector<fs::path> folders;
  while (path.has_relative_path() && path.filename() != "..")
    folders.push_back(path = path.parent_path());
  return folders;
}

// Whether a link among the folders between `top` and `file` leads out of `top`.
bool is_reached_by_link(const fs::path& file, const fs::path& top) {
  for (fs::path folder = file.parent_path(); folder.native().size() > top.native().size();
       folder = folder.parent_path()) {
    if (is_there(folder) && !is_same_file(folder / "..", folder.parent_path() / ".")) return true;
  }
  return false;
}

}  // namespace

void Ownership::add_manifest(const fs::path& manifest, std::span<const ListedFile> listed) {
  manifests_.insert(manifest);
  for (const ListedFile& file : listed) {
    const fs::path path = simple_path(file.path);
    if (!is_reached_by_link(path, manifest.parent_path())) listed_[path] = file.crc32;
  }
  // A manifest has no checksum of its own, but one that states checksums was not written by hand.
  if (std::ranges::any_of(listed, [](const ListedFile& file) { return file.crc32.has_value(); }))
    presume(manifest, Provenance::unchanged);
}

Ownership::Folder& Ownership::load(const fs::path& folder) {
  std::shared_ptr<Folder>& known = records_[folder];
  if (known) return *known;
  known = std::make_shared<Folder>(Folder{folder});
  const system::FileStatus status = system::status(folder / ".");
  if (status.kind != system::FileKind::folder) return *known;
  known = records_by_id_.try_emplace(status.id, known).first->second;
  const fs::path path = folder / output_record_name;
  if (known->path == folder && is_there(path)) {
    const Result<Bytes> bytes = Disk().read(path);
    const auto record = bytes ? parse_output_record(*bytes) : std::nullopt;
    known->is_foreign = !record && !(bytes && bytes->empty());
    if (record) known->stored = known->current = *record;
  }
  return *known;
}

fs::path Ownership::record_folder(const fs::path& path, const fs::path& owner) const {
  fs::path top = owner.empty() ? root_ : owner.parent_path();
  return relative_below(top, path).empty() ? path.parent_path() : top;
}

void Ownership::load_records_for(const fs::path& path) {
  for (const fs::path& folder : folders_above(path)) load(folder);
}

bool Ownership::knows(const fs::path& path) const {
  const auto presumed = presumed_.find(path);
  return !entries_of(path).empty() || listed_.contains(path) ||
         (presumed != presumed_.end() && presumed->second == Provenance::unchanged);
}

std::vector<Ownership::Entry> Ownership::entries_of(const fs::path& path) const {
  std::vector<Entry> entries;
  for (const fs::path& folder : folders_above(path)) {
    const auto record = records_.find(folder);
    if (record == records_.end() || record->second->stored.empty()) continue;
    const auto entry = record->second->stored.find(record_key(folder, path));
    if (entry != record->second->stored.end()) entries.push_back({folder, &entry->second});
  }
  return entries;
}

std::optional<fs::path> Ownership::other_owner_of(const fs::path& path) const {
  for (const auto& [folder, output] : entries_of(path)) {
    if (output->owner.empty()) continue;
    fs::path owner = folder / path_from_utf8(output->owner);
    const auto is_it = [&](const fs::path& own) {
      return own == owner || is_same_file(own, owner);
    };
    if (std::ranges::none_of(manifests_, is_it) && is_there(owner)) return owner;
  }
  return std::nullopt;
}

Provenance Ownership::provenance_of(const fs::path& path) const {
  return other_owner_of(path) ? Provenance::foreign : compare_with_checksums(path);
}

Provenance Ownership::compare_with_checksums(const fs::path& path) const {
  std::vector<Checksum> known;
  for (const Entry& entry : entries_of(path)) known.push_back(entry.output->checksum);
  const auto listed = listed_.find(path);
  if (listed != listed_.end() && listed->second) known.push_back({*listed->second, listed->second});
  if (system::status(path).size == 0) return Provenance::unchanged;
  if (known.empty()) {
    if (const auto presumed = presumed_.find(path); presumed != presumed_.end())
      return presumed->second;
    return listed != listed_.end() ? Provenance::unverified : Provenance::foreign;
  }
  const Result<Bytes> bytes = Disk().read(path);
  const auto matches = [&](const Checksum& checksum) { return has_checksum(*bytes, checksum); };
  return bytes && std::ranges::any_of(known, matches) ? Provenance::unchanged : Provenance::edited;
}

bool Ownership::is_preview(const fs::path& path) const {
  const auto says_so = [](const Entry& entry) { return entry.output->is_preview; };
  return std::ranges::any_of(entries_of(path), says_so) &&
         compare_with_checksums(path) == Provenance::unchanged;
}

std::set<fs::path> Ownership::previous_files() {
  std::set<fs::path> files;
  for (const auto& [path, crc32] : listed_) files.insert(path);
  for (const fs::path& manifest : manifests_) {
    const fs::path folder = manifest.parent_path();
    const std::string owner = to_utf8(manifest.filename());
    files.insert(manifest);
    for (const auto& [key, output] : load(folder).stored) {
      if (output.owner != owner) continue;
      const fs::path path = simple_path(folder / path_from_utf8(output.file));
      if (!is_reached_by_link(path, folder)) files.insert(path);
    }
  }
  return files;
}

void Ownership::record(const fs::path& path, const Checksum& checksum, const fs::path& owner,
                       bool is_preview) {
  forget(path);
  const fs::path top = record_folder(path, owner);
  Folder& folder = load(top);
  const std::string key = *folder.written.insert(record_key(top, path)).first;
  folder.current[key] = {relative_below(top, path), checksum, to_utf8(owner.filename()),
                         is_preview};
}

void Ownership::forget(const fs::path& path) {
  for (const auto& [folder, output] : entries_of(path))
    records_[folder]->current.erase(record_key(folder, path));
}

std::vector<Ownership::RecordFile> Ownership::changed_records() const {
  std::vector<RecordFile> files;
  for (const auto& known : records_) {
    const Folder& folder = *known.second;
    if (folder.path != known.first || folder.is_foreign || folder.current == folder.stored)
      continue;
    OutputRecord record = folder.current;
    std::erase_if(record, [&](const auto& entry) {
      return !folder.written.contains(entry.first) &&
             !is_there(known.first / path_from_utf8(entry.second.file));
    });
    files.push_back(
        {known.first / output_record_name, record.empty() ? "" : format_output_record(record)});
  }
  return files;
}

}  // namespace asset
