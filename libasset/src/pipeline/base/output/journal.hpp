#pragma once

#include <asset/core/result.hpp>
#include <filesystem>
#include <vector>

#include "pipeline/base/system/system.hpp"

namespace asset {

/// What a commit does on the disk, in this order. Carrying it out again finishes what is left.
struct CommitPlan {
  struct Move {
    std::filesystem::path temporary;  ///< Beside its target.
    std::filesystem::path target;
  };
  std::vector<std::filesystem::path> hidden;  ///< Are at their `aside_path` while the others move.
  std::vector<Move> moves;
  std::vector<std::filesystem::path> stale;
};

[[nodiscard]] std::filesystem::path aside_path(const std::filesystem::path& hidden);

/// A hidden file beside a result, which exists only while that is written. Its lock makes other
/// runs wait, and its notes let the next run finish or clear the work of one that was killed.
class Journal {
 public:
  explicit Journal(const std::filesystem::path& result);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal() { close(); }

  /// Waits for a run that is writing this result, and settles what a killed one has left.
  [[nodiscard]] Result<void> open();
  [[nodiscard]] bool is_open() const { return file_.is_open(); }
  /// The same, if there is such a run, without keeping the lock. Else it touches nothing.
  void settle();

  /// A hidden name beside `target`, so that no folder search takes it for an input.
  [[nodiscard]] Result<std::filesystem::path> name_temporary(const std::filesystem::path& target);
  /// A failure among the moves leaves the journal, so that the next run can finish.
  [[nodiscard]] Result<void> commit(const CommitPlan& plan);

 private:
  [[nodiscard]] Result<void> finish_killed_run();
  /// Removes the temporary files that are left, and the journal.
  std::error_code close();

  std::filesystem::path result_;
  std::filesystem::path path_;
  system::File file_;
  std::vector<std::filesystem::path> temporaries_;
};

}  // namespace asset
