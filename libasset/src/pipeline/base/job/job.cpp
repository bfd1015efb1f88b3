#include "pipeline/base/job/job.hpp"

#include <algorithm>
#include <utility>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/file_watch.hpp"
#include "pipeline/base/system/disk.hpp"

namespace asset {

Result<Bytes> InputFiles::read(const std::filesystem::path& path) {
  if (source_ == nullptr) excuse(path);
  return peek(path);
}

Result<Bytes> InputFiles::peek(const std::filesystem::path& path) {
  if (source_ != nullptr) return source_->read(path);
  if (watch_ != nullptr) watch_->add(path);
  Result<Bytes> bytes = Disk().read(path);
  if (bytes) {
    const std::lock_guard lock(mutex_);
    files_by_size_.emplace(bytes->size(), path);
  }
  return bytes;
}

std::vector<std::string> InputFiles::list(const std::filesystem::path& folder) {
  if (source_ != nullptr) return source_->list(folder);
  note_searched(folder);
  return Disk().list(folder);
}

void InputFiles::note_found(const std::filesystem::path& path) {
  if (source_ != nullptr) return;
  std::string name = to_utf8(normal_path(path));
  const std::lock_guard lock(mutex_);
  found_.insert(std::move(name));
}

void InputFiles::excuse(const std::filesystem::path& path) {
  std::string name = to_utf8(normal_path(path));
  const std::lock_guard lock(mutex_);
  used_.insert(std::move(name));
}

InputFiles::Usage InputFiles::take_usage() {
  const std::lock_guard lock(mutex_);
  Usage usage;
  for (const std::string& name : std::exchange(found_, {})) {
    if (!used_.contains(name)) usage.unused.push_back(path_from_utf8(name));
  }
  if (usage.unused.empty()) return usage;
  // A file may have been read under another name.
  std::set<system::FileId> used_ids;
  for (const std::string& name : used_) used_ids.insert(system::status(path_from_utf8(name)).id);
  std::erase_if(usage.unused, [&](const std::filesystem::path& path) {
    const system::FileStatus status = system::status(path);
    return status.kind != system::FileKind::none && used_ids.contains(status.id);
  });
  usage.used = used_;
  unused_count_ += usage.unused.size();
  return usage;
}

void InputFiles::note_searched(const std::filesystem::path& folder) {
  if (watch_ != nullptr) watch_->add(folder.empty() ? "." : folder);
  const std::lock_guard lock(mutex_);
  folders_.insert(folder.empty() ? "." : to_utf8(folder));
}

std::set<std::string> InputFiles::dependencies() const {
  const std::lock_guard lock(mutex_);
  std::set<std::string> all = folders_;
  for (const auto& [size, path] : files_by_size_) all.insert(to_utf8(path));
  return all;
}

bool InputFiles::includes(const std::filesystem::path& path) const {
  const system::FileStatus status = system::status(path);
  if (status.kind != system::FileKind::file) return false;
  const std::lock_guard lock(mutex_);
  const auto [first, last] = files_by_size_.equal_range(status.size);
  return std::any_of(
      first, last, [&](const auto& input) { return system::status(input.second).id == status.id; });
}

void JobLog::write(Diagnostic diagnostic) {
  if (diagnostic.severity == Severity::warning) warned_.insert(diagnostic.code.id);
  // Engines rewrite our files on their own, and that must not stop a build.
  if (strict_ && diagnostic.severity == Severity::warning && diagnostic.code != codes::backup_kept)
    diagnostic.severity = Severity::error;
  failed_ = failed_ || diagnostic.severity == Severity::error;
  if (diagnostic.severity == Severity::error && diagnostic.code == codes::already_reported) return;
  sink_.write(std::move(diagnostic));
}

void JobLog::note(std::string text) { write({Severity::info, {}, {}, std::move(text)}); }

Result<void> JobLog::verdict() const {
  if (failed_) return Error(codes::already_reported);
  return {};
}

void Job::run_stage(std::string_view stage, std::size_t count,
                    const std::function<void(std::size_t)>& work) {
  progress.begin(stage, count);
  workers.for_each(count, [&](std::size_t index) {
    work(index);
    progress.step();
  });
}

}  // namespace asset
