// Decides what becomes of each file that an OutputSet would replace or remove.

#include <algorithm>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/passed_over.hpp"
#include "pipeline/base/output/output_set.hpp"

namespace asset {

namespace fs = std::filesystem;
using system::FileKind;

namespace {

void remove_emptied_folders(std::span<const fs::path> files, const fs::path& top) {
  for (const fs::path& file : files) {
    fs::path folder = file.parent_path();
    while (!relative_below(top, folder).empty() && !system::remove_empty_folder(folder))
      folder = folder.parent_path();
  }
}

}  // namespace

// Files are told apart by identity: where the disk ignores letter case, an old name may be a new
// file's.
std::vector<fs::path> OutputSet::find_stale_files() {
  std::set<fs::path> previous = ownership_.previous_files();
  previous.insert(stale_.begin(), stale_.end());
  std::erase_if(previous, [&](const fs::path& path) { return has(path); });
  if (previous.empty()) return {};
  std::set<system::FileId> spared;
  for (const Output& output : outputs_) spared.insert(system::status(output.path).id);
  std::vector<fs::path> stale;
  for (const fs::path& path : previous) {
    const system::FileStatus status = system::status(path);
    if (status.kind != FileKind::file || job_.inputs.includes(path) || spared.contains(status.id))
      continue;
    if (discardable_.contains(path) || provenance_of(path) != Provenance::foreign)
      stale.push_back(path);
  }
  return stale;
}

Result<void> OutputSet::check_not_overtaken() const {
  for (const auto& [path, status] : relied_on_) {
    const system::FileStatus now = system::status(path);
    if (now.kind != status.kind || (now.kind == FileKind::file && now != status))
      return Error(codes::overtaken, {to_utf8(path)}, "another run has changed it meanwhile");
  }
  return {};
}

// Reports each file that it must refuse to the job's log.
CommitPlan OutputSet::plan_commit(std::span<const fs::path> stale) {
  CommitPlan plan{.in_place = in_place_};
  std::vector<fs::path> old_files;
  for (const Output& output : outputs_) {
    ownership_.load_records_for(output.path);
    const bool is_changed = !output.temporary.empty();
    if (is_changed) plan.moves.push_back({output.path, output.temporary});
    const auto owner = ownership_.other_owner_of(output.path);
    if (owner && (is_changed || !output.owner.empty())) {
      job_.log.error(codes::output_claimed, {to_utf8(output.path)},
                     "this file belongs to " + to_utf8(*owner));
    } else if (is_changed && is_folder(output.path)) {
      job_.log.error(codes::name_unfit, {to_utf8(output.path)},
                     "two outputs of this run would have this name", "rename one of their inputs");
    } else if (is_changed && is_there(output.path)) {
      old_files.push_back(output.path);
    }
  }
  std::sort(old_files.begin(), old_files.end());  // Threads add in any order.
  old_files.insert(old_files.end(), stale.begin(), stale.end());

  std::vector<Provenance> provenances(old_files.size());
  job_.workers.for_each(old_files.size(), [&](std::size_t i) {
    provenances[i] = ownership_.provenance_of(old_files[i]);
  });
  for (std::size_t i = 0; i < old_files.size(); ++i) {
    const fs::path& path = old_files[i];
    const Provenance provenance = provenances[i];
    const bool is_input = job_.inputs.includes(path);
    const bool may_discard = discardable_.contains(path) ||
                             (job_.force && (is_input || provenance != Provenance::edited));
    if (is_input && !job_.force) {
      job_.log.error(codes::would_overwrite_input, {to_utf8(path)}, "this output is also an input");
    } else if (provenance == Provenance::foreign && !may_discard) {
      job_.log.error(codes::foreign_file, {to_utf8(path)},
                     "no earlier run wrote this file, and an output would replace it");
    } else if (const auto failure = system::check_replaceable(path)) {
      write_refusal(path, "replace it", failure).write_to(job_.log);
    }
    const bool is_irreplaceable = provenance != Provenance::unchanged;
    plan.in_place = plan.in_place || is_input;
    plan.flush = plan.flush || plan.in_place || (is_irreplaceable && may_discard);
    plan.retired.push_back({path, Journal::hidden_name(path), is_irreplaceable && !may_discard});
  }
  std::stable_partition(plan.retired.begin(), plan.retired.end(), [&](const auto& old) {
    const auto output = by_folded_name_.find(system::fold_name(to_utf8(old.file)));
    return output != by_folded_name_.end() && output->second->is_index;
  });

  return plan;
}

void OutputSet::update_records(std::span<const fs::path> stale, bool in_place) {
  for (const fs::path& path : stale) ownership_.forget(path);
  for (const Output& output : outputs_) {
    // Writing the bytes that a file has already does not take it from its owner or the user.
    const bool stays_theirs =
        output.temporary.empty() &&
        (job_.inputs.includes(output.path) || ownership_.other_owner_of(output.path) ||
         !(job_.force || ownership_.knows(output.path)));
    if (in_place || output.checksum == checksum_of({})) {
      ownership_.forget(output.path);
    } else if (!stays_theirs) {
      ownership_.record(output.path, output.checksum, output.owner, are_previews_);
    }
  }
}

Result<void> OutputSet::plan_records(CommitPlan& plan) {
  for (const auto& [path, text] : ownership_.changed_records()) {
    // Another user's record in a shared folder must not stop this run.
    if (system::check_replaceable(path)) continue;
    if (is_there(path)) plan.retired.push_back({path, Journal::hidden_name(path)});
    if (text.empty()) continue;
    ASSET_TRY(fs::path temporary, write_temporary(path, bytes_of(text)));
    plan.moves.insert(plan.moves.begin(), {path, std::move(temporary)});
  }
  return {};
}

Result<void> OutputSet::commit() {
  if (is_cancelled()) return Error(codes::already_reported);
  report_passed_over(job_);
  ASSET_CHECK(job_.log.verdict());
  if (is_in_memory()) return {};
  ownership_.forget_records();
  const bool was_locked = journal_.is_open();
  if (was_locked) ASSET_CHECK(check_not_overtaken());
  const std::vector<fs::path> stale = find_stale_files();
  CommitPlan plan = plan_commit(stale);
  ASSET_CHECK(job_.log.verdict());
  update_records(stale, plan.in_place);

  if (!was_locked && (!stale.empty() || !ownership_.changed_records().empty())) {
    // Plan again under the lock. Outputs that are right already need no right to write.
    if (Result<void> locked = journal_.open(); locked || !stale.empty())
      return locked ? commit() : locked;
  } else if (was_locked) {
    ASSET_CHECK(plan_records(plan));
    // The last move decides the commit, so it may replace its file in one step.
    std::erase_if(plan.retired, [&](const CommitPlan::Rename& old) {
      return !plan.moves.empty() && old.file == plan.moves.back().file && !old.keep_as_backup &&
             std::ranges::none_of(outputs_, &Output::is_index);
    });
    ASSET_CHECK(journal_.commit(plan));
  }
  for (const Output& output : outputs_) job_.outputs.insert(output.path);
  for (const fs::path& path : stale) job_.log.note("removed the stale " + to_utf8(path));
  remove_emptied_folders(stale, result_.parent_path());
  return {};
}

}  // namespace asset
