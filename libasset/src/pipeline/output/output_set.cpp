#include "pipeline/output/output_set.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/job/codes.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

Error refused(const fs::path& path, std::string_view action, const std::error_code& cause) {
  return {codes::write_refused, {to_utf8(path)}, concat("cannot ", action, ": ", cause.message())};
}

Error interruption() { return {codes::already_reported}; }

// Hidden, so that no folder search takes it for an input.
fs::path temporary_beside(const fs::path& target) {
  static std::atomic<std::uint64_t> serial = 0;
  return target.parent_path() / concat(".asset-", system::process_id(), '-', serial++, ".tmp");
}

}  // namespace

bool holds_already(const fs::path& path, std::span<const std::byte> bytes) {
  std::error_code absent;
  if (fs::file_size(path, absent) != bytes.size()) return false;
  const Result<Bytes> present = DiskFileReader().read(path);
  return present && as_text(*present) == as_text(bytes);
}

OutputSet::~OutputSet() {
  std::error_code ignored;
  for (std::size_t i = renamed_; i < staged_.size(); ++i) fs::remove(staged_[i].temporary, ignored);
}

Result<void> OutputSet::add(const fs::path& path, std::span<const std::byte> bytes) {
  if (system::InterruptGuard::interrupted()) return interruption();
  {
    const std::lock_guard lock(mutex_);
    targets_.insert(path.lexically_normal());
  }
  if (!job_.force && job_.inputs.includes(path)) {
    return Error(codes::would_overwrite_input, {to_utf8(path)}, "this output is also an input");
  }
  if (holds_already(path, bytes)) return {};
  return stage(path, bytes);
}

Result<void> OutputSet::stage(const fs::path& path, std::span<const std::byte> bytes) {
  std::error_code failure;
  const fs::file_status present = fs::status(path, failure);
  if (fs::exists(present) && !fs::is_regular_file(present)) {
    return Error(codes::write_refused, {to_utf8(path)}, "a folder or a device has this name",
                 "choose another output");
  }
  if (failure == std::errc::filename_too_long) return refused(path, "write it", failure);
  if (path.has_parent_path()) {
    fs::create_directories(path.parent_path(), failure);
    if (failure) return refused(path.parent_path(), "make the folder", failure);
  }
  fs::path temporary;
  do {
    temporary = temporary_beside(path);
    failure = system::write_new_file(temporary, bytes);
  } while (failure == std::errc::file_exists);
  if (failure) return refused(path, "write it", failure);
  const std::lock_guard lock(mutex_);
  staged_.push_back({temporary, path});
  return {};
}

void OutputSet::remove_if_stale(const fs::path& path) {
  previous_.push_back(path.lexically_normal());
}

fs::path OutputSet::aside_path(const fs::path& manifest) {
  return fs::path(manifest) += ".replaced";
}

Result<void> OutputSet::rename_staged() {
  std::error_code failure;
  for (const fs::path& manifest : hidden_) {
    const auto is_it = [&](const Staged& file) { return file.target == manifest; };
    if (std::all_of(staged_.begin(), staged_.end(), is_it) || !fs::exists(manifest, failure))
      continue;
    failure = system::replace_file(manifest, aside_path(manifest));
    if (failure) return refused(manifest, "move it aside", failure);
  }
  for (; renamed_ < staged_.size(); ++renamed_) {
    const Staged& file = staged_[renamed_];
    failure = system::replace_file(file.temporary, file.target);
    if (failure) return refused(file.target, "replace it", failure);
  }
  for (const fs::path& manifest : hidden_) {
    if (fs::exists(manifest, failure)) {
      fs::remove(aside_path(manifest), failure);
    } else if (failure = system::replace_file(aside_path(manifest), manifest); failure) {
      return refused(manifest, "move it back", failure);
    }
  }
  return {};
}

Result<void> OutputSet::commit() {
  ASSET_CHECK(job_.log.verdict());
  if (system::InterruptGuard::interrupted()) return interruption();
  ASSET_CHECK(rename_staged());
  job_.outputs.insert(targets_.begin(), targets_.end());
  for (const fs::path& path : previous_) {
    std::error_code failure;
    if (targets_.contains(path) || !fs::is_regular_file(path, failure)) continue;
    // Where the disk ignores letter case, an old name may be a new file's.
    const auto is_it = [&](const fs::path& target) {
      return fs::equivalent(target, path, failure);
    };
    if (job_.inputs.includes(path) || std::any_of(targets_.begin(), targets_.end(), is_it))
      continue;
    if (!fs::remove(path, failure) && failure)
      return refused(path, "remove this stale file", failure);
    job_.log.note("removed the stale " + to_utf8(path));
  }
  return {};
}

Result<void> write_output(const fs::path& path, std::span<const std::byte> bytes, Job& job) {
  OutputSet output(job);
  ASSET_CHECK(output.add(path, bytes));
  return output.commit();
}

}  // namespace asset
