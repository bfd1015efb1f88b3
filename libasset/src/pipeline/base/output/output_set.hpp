#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/base/output/journal.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/base/system/system.hpp"

namespace asset {

/// The files of one result. Each goes under a temporary name, and only `commit` renames them, so a
/// failure before that leaves the previous outputs as they were.
class OutputSet {
 public:
  /// `result` is the file that stands for all, such as the manifest. This waits for another run on
  /// it and settles a killed one, so make it before looking at the previous outputs.
  OutputSet(std::filesystem::path result, Job& job);

  /// Keeps other runs out from now on, for a result that builds on the previous one. Otherwise that
  /// starts with the first change, so that a run which changes nothing touches nothing.
  [[nodiscard]] Result<void> reserve();

  /// Makes missing folders, passes over a file that has these bytes already, and refuses to replace
  /// an input unless the job is forced. Thread-safe. Files are renamed in the order in which they
  /// were added, so add a manifest after the files that it names.
  [[nodiscard]] Result<void> add(const std::filesystem::path& path,
                                 std::span<const std::byte> bytes);

  /// As `add`, for a name that was found free: `commit` fails if another run has taken it since.
  [[nodiscard]] Result<void> add_new(const std::filesystem::path& path,
                                     std::span<const std::byte> bytes);

  /// Has `commit` delete a file of the previous result, unless it was added again or is an input.
  void remove_if_stale(const std::filesystem::path& path) { previous_.push_back(path); }

  /// For a manifest that can hold no checksums: `commit` moves it to `aside_path` while other
  /// files are replaced, so that a kill never leaves it paired with files that are not its own.
  void hide_during_commit(const std::filesystem::path& manifest) {
    plan_.hidden.push_back(manifest);
  }

  /// Renames nothing when the job's log holds a fault, or another run has changed the result.
  [[nodiscard]] Result<void> commit();

  /// Files whose bytes differed from what was there.
  [[nodiscard]] std::size_t changed_count() const { return plan_.moves.size(); }

 private:
  [[nodiscard]] Result<void> claim_name(const std::filesystem::path& path);
  [[nodiscard]] bool keep_if_equal(const std::filesystem::path& path,
                                   std::span<const std::byte> bytes);
  [[nodiscard]] Result<void> stage(const std::filesystem::path& path,
                                   std::span<const std::byte> bytes);
  void plan_removals();
  [[nodiscard]] Result<void> check_plan() const;

  system::InterruptGuard guard_;
  Job& job_;
  std::filesystem::path result_;
  std::mutex mutex_;
  Journal journal_;
  CommitPlan plan_;
  std::map<std::string, std::filesystem::path> targets_;  // By folded name.
  std::map<std::filesystem::path, system::FileStatus> relied_on_;
  std::vector<std::filesystem::path> previous_;
};

/// An `OutputSet` of one file.
[[nodiscard]] Result<void> write_output(const std::filesystem::path& path,
                                        std::span<const std::byte> bytes, Job& job);

}  // namespace asset
