#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "pipeline/job/job.hpp"
#include "pipeline/output/system.hpp"

namespace asset {

/// The files that one job writes. Each goes under a temporary name, and only `commit` renames them,
/// so a failure before that leaves the previous outputs as they were.
class OutputSet {
 public:
  explicit OutputSet(Job& job) : job_(job) {}
  OutputSet(const OutputSet&) = delete;
  OutputSet& operator=(const OutputSet&) = delete;
  ~OutputSet();

  /// Makes missing folders, passes over a file that has these bytes already, and refuses to replace
  /// an input unless the job is forced. Thread-safe. Files are renamed in the order in which they
  /// were added, so add a manifest after the files that it names.
  [[nodiscard]] Result<void> add(const std::filesystem::path& path,
                                 std::span<const std::byte> bytes);

  /// Has `commit` delete a file of the previous result, unless it was added again or is an input.
  void remove_if_stale(const std::filesystem::path& path);

  /// For a manifest that can hold no checksums: `commit` moves it to `aside_path` while other
  /// files are replaced, so that a kill never leaves it paired with files that are not its own.
  void hide_during_commit(const std::filesystem::path& manifest) { hidden_.push_back(manifest); }
  [[nodiscard]] static std::filesystem::path aside_path(const std::filesystem::path& manifest);

  /// Renames nothing when the job's log holds a fault.
  [[nodiscard]] Result<void> commit();

  /// Files whose bytes differed from what was there.
  [[nodiscard]] std::size_t changed_count() const { return staged_.size(); }

 private:
  struct Staged {
    std::filesystem::path temporary;
    std::filesystem::path target;
  };

  [[nodiscard]] Result<void> stage(const std::filesystem::path& path,
                                   std::span<const std::byte> bytes);

  [[nodiscard]] Result<void> rename_staged();

  system::InterruptGuard guard_;
  Job& job_;
  std::mutex mutex_;
  std::vector<Staged> staged_;
  std::size_t renamed_ = 0;
  std::set<std::filesystem::path> targets_;
  std::vector<std::filesystem::path> previous_;
  std::vector<std::filesystem::path> hidden_;
};

/// Whether the file exists and has exactly these bytes.
[[nodiscard]] bool holds_already(const std::filesystem::path& path,
                                 std::span<const std::byte> bytes);

/// An `OutputSet` of one file.
[[nodiscard]] Result<void> write_output(const std::filesystem::path& path,
                                        std::span<const std::byte> bytes, Job& job);

}  // namespace asset
