#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/base/output/journal.hpp"
#include "pipeline/base/output/ownership.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/base/system/system.hpp"

namespace asset {

struct OutputTraits {
  /// It must not exist yet: `commit` fails if another run has taken the name meanwhile.
  bool is_new = false;
  /// It names the files added before it, but holds no checksums of them. So it is absent while they
  /// are replaced, and a kill never leaves it beside files that are not its own.
  bool is_index = false;
  /// Of a PNG; saves decoding it.
  std::optional<std::uint32_t> pixel_crc32{};
};

using FilesInMemory = std::map<std::filesystem::path, Bytes>;

/// The only way in which a tool writes files. They are written under temporary names, and `commit`
/// puts all of them in place or none. It replaces or removes an unchanged earlier output, keeps an
/// edited one as a backup, and refuses any other file unless the job is forced.
class OutputSet {
 public:
  /// `result` is the main file, or a folder with a separator at its end. This waits for another run
  /// in that folder and recovers from a killed one, so make it before looking at the files there.
  /// Given `memory`, the files go there as they are added, and nothing on the disk is changed.
  OutputSet(const std::filesystem::path& result, Job& job, FilesInMemory* memory = nullptr);
  ~OutputSet();

  /// Keeps other runs out from now on, for a result that builds on the previous one. Otherwise that
  /// starts with the first change, so that a run which changes nothing touches nothing.
  [[nodiscard]] Result<void> reserve();

  /// Files added from now on belong to `manifest`: no other result may write them, and those that
  /// belonged to it and are not added again are stale. `listed` is what it names at present.
  void set_owner(const std::filesystem::path& manifest, std::span<const ListedFile> listed = {});

  /// Thread-safe. Files are put in place in this order, so add a manifest after the files that it
  /// names. One name may be added again only with the same bytes.
  [[nodiscard]] Result<void> add(const std::filesystem::path& given,
                                 std::span<const std::byte> bytes, const OutputTraits& traits = {});
  [[nodiscard]] bool has(const std::filesystem::path& path) const;
  /// If `path` was added with other bytes, the index that names it.
  [[nodiscard]] std::optional<std::filesystem::path> rival_index(
      const std::filesystem::path& path, std::span<const std::byte> bytes) const;

  /// Marks a file of the previous result, which goes unless it is added again, an input or foreign.
  void remove_if_stale(const std::filesystem::path& path);
  /// States what a file is if neither a record nor a manifest knows it.
  void presume(const std::filesystem::path& path, Provenance provenance);
  /// For a file that the user has asked to replace, or whose content the run carries over.
  void allow_discarding(const std::filesystem::path& path);
  /// The outputs take the place of the user's originals, so no later run may treat them as its own.
  /// Replacing an input implies this.
  void mark_in_place() { in_place_ = true; }
  /// The outputs only show art, so a search of their folder must not take them for art.
  void mark_as_previews() { are_previews_ = true; }
  /// Of a file that exists. Not thread-safe.
  [[nodiscard]] Provenance provenance_of(const std::filesystem::path& path);

  struct Savepoint {
    std::size_t outputs = 0;
    std::size_t stale = 0;
  };
  /// Starts the outputs of the next input.
  [[nodiscard]] Savepoint savepoint() { return savepoint_ = {outputs_.size(), stale_.size()}; }
  /// Drops what was added or marked stale since, so that one bad input does not stop the others.
  void roll_back(const Savepoint& savepoint);
  /// Whether nothing more will be written, as after Ctrl-C.
  [[nodiscard]] bool is_cancelled() const;

  /// Changes nothing when the job's log holds a fault, or another run has changed the result.
  [[nodiscard]] Result<void> commit();

  [[nodiscard]] bool is_in_memory() const { return memory_ != nullptr; }
  /// Files whose bytes differed from what was there.
  [[nodiscard]] std::size_t changed_count() const;

 private:
  struct Output {
    std::filesystem::path path;
    Checksum checksum;
    std::filesystem::path owner;
    bool is_index = false;
    std::filesystem::path temporary{};  // Empty when the file has these bytes already.
  };

  [[nodiscard]] Result<Output*> claim_name(Output output);
  [[nodiscard]] bool keep_if_equal(const std::filesystem::path& path,
                                   std::span<const std::byte> bytes);
  [[nodiscard]] Result<std::filesystem::path> write_temporary(const std::filesystem::path& path,
                                                              std::span<const std::byte> bytes);
  [[nodiscard]] std::vector<std::filesystem::path> find_stale_files();
  [[nodiscard]] Result<void> check_not_overtaken() const;
  [[nodiscard]] CommitPlan plan_commit(std::span<const std::filesystem::path> stale);
  void update_records(std::span<const std::filesystem::path> stale, bool in_place);
  [[nodiscard]] Result<void> plan_records(CommitPlan& plan);

  system::InterruptGuard guard_;
  Job& job_;
  FilesInMemory* memory_;
  std::filesystem::path result_;
  mutable std::mutex mutex_;
  Journal journal_;
  Ownership ownership_;
  std::filesystem::path owner_;
  std::deque<Output> outputs_;
  std::map<std::string, const Output*> by_folded_name_;
  std::map<std::filesystem::path, system::FileStatus> relied_on_;
  std::vector<std::filesystem::path> stale_;
  std::set<std::filesystem::path> discardable_;
  std::set<std::filesystem::path, std::greater<>> new_folders_;  // The deepest first.
  Savepoint savepoint_;
  bool in_place_ = false;
  bool are_previews_ = false;
};

/// An `OutputSet` of one file.
[[nodiscard]] Result<void> write_output(const std::filesystem::path& path,
                                        std::span<const std::byte> bytes, Job& job);
/// The same, marked as a preview.
[[nodiscard]] Result<void> write_preview(const std::filesystem::path& path,
                                         std::span<const std::byte> bytes, Job& job,
                                         const OutputTraits& traits = {});

}  // namespace asset
