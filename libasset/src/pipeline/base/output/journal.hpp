#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/base/system/system.hpp"

namespace asset {

/// What a commit does on the disk, in this order. Until the last move, all of it can be undone.
struct CommitPlan {
  struct Rename {
    std::filesystem::path file;
    std::filesystem::path hidden;  ///< Neighbour it.
    bool keep_as_backup = false;
  };
  std::vector<Rename> retired;  ///< Old files, from `file` to `hidden`. They go after the moves.
  std::vector<Rename> moves;    ///< New files, from `hidden` to `file`.
  bool flush = false;           ///< The new files reach the disk before an old one goes.
  bool in_place = false;        ///< The inputs change, so the command must not run twice.
};

/// A hidden file that exists only while a run writes into its folder. Its lock makes other runs
/// wait, and its notes let the next run undo or finish the work of one that was killed.
class Journal {
 public:
  Journal(const std::filesystem::path& result, Job& job);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal() { close(); }

  /// Waits for a run that is writing here, and recovers from a killed one.
  [[nodiscard]] Result<void> open();
  [[nodiscard]] bool is_open() const { return file_.is_open(); }
  /// The same, if there is such a run, without keeping the lock. Else it touches nothing.
  void recover();

  /// An unused name beside `file`, hidden so that no folder search takes it for an input.
  [[nodiscard]] static std::filesystem::path hidden_name(const std::filesystem::path& file);
  /// The same for a new file, which is removed unless it is committed.
  [[nodiscard]] Result<std::filesystem::path> name_temporary(const std::filesystem::path& target);
  /// Puts the old files back when a rename fails. If that fails too, the next run does it.
  [[nodiscard]] Result<void> commit(const CommitPlan& plan);
  /// Removes the temporary files that are left, and the journal.
  std::error_code close();

 private:
  [[nodiscard]] Result<void> recover_killed_run();

  Job& job_;
  std::filesystem::path result_;
  std::filesystem::path path_;
  system::File file_;
  std::vector<std::filesystem::path> temporaries_;
};

}  // namespace asset
