#include "pipeline/base/output/output_set.hpp"

#include <algorithm>
#include <set>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/output/file_names.hpp"

namespace asset {

namespace fs = std::filesystem;
using system::FileKind;

namespace {

Error wanted_twice(const fs::path& path) {
  return {codes::name_unfit,
          {to_utf8(path)},
          "two outputs of this run would have this name",
          "rename one of their inputs"};
}

}  // namespace

OutputSet::OutputSet(fs::path result, Job& job)
    : job_(job), result_(std::move(result)), journal_(result_) {
  journal_.settle();
  relied_on_[result_] = system::status(result_);
}

Result<void> OutputSet::reserve() {
  ASSET_CHECK(journal_.open());
  relied_on_[result_] = system::status(result_);
  return {};
}

Result<void> OutputSet::add(const fs::path& path, std::span<const std::byte> bytes) {
  if (system::InterruptGuard::interrupted()) return Error(codes::already_reported);
  ASSET_CHECK(claim_name(path));
  if (!job_.force && job_.inputs.includes(path)) {
    return Error(codes::would_overwrite_input, {to_utf8(path)}, "this output is also an input");
  }
  if (keep_if_equal(path, bytes)) return {};
  const system::FileStatus present = system::status(path);
  if (present.kind == FileKind::file && job_.outputs.contains(normal_path(path)))
    return wanted_twice(path);
  if (present.kind == FileKind::folder || present.kind == FileKind::other) {
    return Error(codes::write_refused, {to_utf8(path)}, "a folder or a device has this name",
                 "choose another output");
  }
  if (present.failure == std::errc::filename_too_long)
    return write_refusal(path, "write it", present.failure);
  {
    const std::lock_guard lock(mutex_);
    ASSET_CHECK(journal_.open());
  }
  // A run that we had to wait for may have written the same.
  if (keep_if_equal(path, bytes)) return {};
  return stage(path, bytes);
}

Result<void> OutputSet::add_new(const fs::path& path, std::span<const std::byte> bytes) {
  ASSET_CHECK(add(path, bytes));
  const std::lock_guard lock(mutex_);
  relied_on_.try_emplace(path);
  return {};
}

Result<void> OutputSet::claim_name(const fs::path& path) {
  if (system::is_windows) ASSET_CHECK(check_windows_name(path));
  const fs::path normal = normal_path(path);
  const std::lock_guard lock(mutex_);
  const auto [first, is_new] = targets_.try_emplace(system::fold_name(to_utf8(normal)), normal);
  if (is_new) return {};
  if (first->second == normal) return wanted_twice(path);
  return Error(codes::name_unfit, {to_utf8(path)},
               "this system cannot tell it from the output " + to_utf8(first->second));
}

bool OutputSet::keep_if_equal(const fs::path& path, std::span<const std::byte> bytes) {
  const system::FileStatus present = system::status(path);
  if (present.size != bytes.size() || !holds_already(path, bytes)) return false;
  const std::lock_guard lock(mutex_);
  relied_on_[path] = present;
  return true;
}

Result<void> OutputSet::stage(const fs::path& path, std::span<const std::byte> bytes) {
  ASSET_CHECK(make_folders(path.parent_path()));
  std::unique_lock lock(mutex_);
  ASSET_TRY(const fs::path temporary, journal_.name_temporary(path));
  lock.unlock();
  system::File file;
  std::error_code failure = file.open(temporary, system::File::Mode::create);
  if (!failure) failure = file.write(bytes);
  if (!failure) failure = file.close();
  if (failure) return write_refusal(path, "write it", failure);
  lock.lock();
  plan_.moves.push_back({temporary, path});
  return {};
}

// Files are told apart by identity: where the disk ignores letter case, an old name may be a new
// file's.
void OutputSet::plan_removals() {
  if (previous_.empty()) return;
  std::set<system::FileId> spared;
  for (const auto& [name, target] : targets_) spared.insert(system::status(target).id);
  for (const fs::path& path : previous_) {
    const system::FileStatus status = system::status(path);
    if (status.kind == FileKind::file && !job_.inputs.includes(path) && !spared.contains(status.id))
      plan_.stale.push_back(path);
  }
}

Result<void> OutputSet::check_plan() const {
  for (const auto& [path, status] : relied_on_) {
    const system::FileStatus now = system::status(path);
    if (now.kind != status.kind || (now.kind == FileKind::file && now != status))
      return Error(codes::overtaken, {to_utf8(path)}, "another run has changed it meanwhile");
  }
  std::vector<fs::path> doomed = plan_.stale;
  for (const CommitPlan::Move& move : plan_.moves) doomed.push_back(move.target);
  for (const fs::path& path : doomed) {
    // It was made for another of these files.
    if (is_folder(path)) return wanted_twice(path);
    if (const auto failure = system::check_replaceable(path))
      return write_refusal(path, "replace it", failure);
  }
  return {};
}

Result<void> OutputSet::commit() {
  ASSET_CHECK(job_.log.verdict());
  if (system::InterruptGuard::interrupted()) return Error(codes::already_reported);
  plan_removals();
  if (!plan_.moves.empty() || !plan_.stale.empty()) {
    std::stable_partition(plan_.moves.begin(), plan_.moves.end(), [&](const auto& move) {
      return std::find(plan_.hidden.begin(), plan_.hidden.end(), move.target) == plan_.hidden.end();
    });
    ASSET_CHECK(journal_.open());
    ASSET_CHECK(check_plan());
    ASSET_CHECK(journal_.commit(plan_));
  }
  for (const auto& [name, target] : targets_) job_.outputs.insert(target);
  for (const fs::path& path : plan_.stale) job_.log.note("removed the stale " + to_utf8(path));
  return {};
}

Result<void> write_output(const fs::path& path, std::span<const std::byte> bytes, Job& job) {
  OutputSet output(path, job);
  ASSET_CHECK(output.add(path, bytes));
  return output.commit();
}

}  // namespace asset
