#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/core/result.hpp>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "pipeline/base/job/workers.hpp"

namespace asset {

/// Receives a job's progress. `step` may come from any thread. This base class ignores it.
class Progress {
 public:
  virtual ~Progress() = default;
  virtual void begin(std::string_view /*stage*/, std::size_t /*steps*/) {}
  virtual void step() {}
};

class FileWatch;

/// Reads from the disk and remembers what, for the depfile and to protect inputs. Thread-safe.
class InputFiles final : public FileReader {
 public:
  [[nodiscard]] Result<Bytes> read(const std::filesystem::path& path) override;
  [[nodiscard]] std::vector<std::string> list(const std::filesystem::path& folder) override;
  /// As `read`, but the file does not count as used.
  [[nodiscard]] Result<Bytes> peek(const std::filesystem::path& path);
  /// Records a file in an input folder, which the run must account for.
  void note_found(const std::filesystem::path& path);
  /// Accounts for a file that is rightly not read, such as one of our own outputs.
  void excuse(const std::filesystem::path& path);
  /// Records a folder whose listing the result depends on.
  void note_searched(const std::filesystem::path& folder);
  /// From now on, tells `watch` of every file and folder that is asked for, found or not.
  void report_to(FileWatch* watch) { watch_ = watch; }
  /// From now on, reads and lists through `source` in place of the disk, and remembers nothing.
  void read_through(FileReader* source) { source_ = source; }

  /// The files read and the folders searched, in order.
  [[nodiscard]] std::set<std::string> dependencies() const;
  /// Whether the file at `path` was read, under whichever name.
  [[nodiscard]] bool includes(const std::filesystem::path& path) const;

  struct Usage {
    std::set<std::string> used;
    std::vector<std::filesystem::path> unused;
  };
  /// Sorts out the files that were found since the last call.
  [[nodiscard]] Usage take_usage();
  /// How many files `take_usage` has found unused.
  [[nodiscard]] std::size_t unused_count() const { return unused_count_; }

 private:
  mutable std::mutex mutex_;
  std::set<std::string> found_;
  std::set<std::string> used_;
  std::size_t unused_count_ = 0;
  std::multimap<std::uintmax_t, std::filesystem::path> files_by_size_;
  std::set<std::string> folders_;
  FileWatch* watch_ = nullptr;
  FileReader* source_ = nullptr;
};

/// Passes diagnostics on, and remembers whether the job can still succeed. Write to it from one
/// thread, so that their order is the same on every run.
class JobLog final : public LogSink {
 public:
  JobLog(LogSink& sink, bool strict) : sink_(sink), strict_(strict) {}

  void write(Diagnostic diagnostic) override;
  [[nodiscard]] bool strict() const { return strict_; }
  [[nodiscard]] bool has_warned(const Code& code) const { return warned_.contains(code.id); }
  /// A detail that only `-v` shows.
  void note(std::string text);

  /// Fails with `codes::already_reported` after an error, or when strict after a warning. Stages go
  /// on past bad input, so that one run reports all of it, and ask this before they write.
  [[nodiscard]] Result<void> verdict() const;

 private:
  LogSink& sink_;
  bool strict_;
  bool failed_ = false;
  std::set<std::string_view> warned_;
};

struct JobOptions {
  unsigned threads = 0;  ///< 0 takes every core.
  bool strict = false;
  bool force = false;
};

/// Lets the retry of a killed run tell that its changes in place were made already.
struct Retry {
  std::string command;  ///< Equal for runs that would do the same.
  bool is_done = false;
};

/// What every stage of one run of a tool shares.
struct Job {
  Job(LogSink& sink, Progress& progress_sink, const JobOptions& options = {})
      : workers(options.threads),
        log(sink, options.strict),
        progress(progress_sink),
        force(options.force) {}

  struct PartOf {
    Job& whole;
  };
  /// A part can succeed after another has failed. Its faults and inputs count for the whole too.
  explicit Job(PartOf part)
      : workers(part.whole.workers),
        log(part.whole.log, part.whole.log.strict()),
        inputs(part.whole.inputs),
        outputs(part.whole.outputs),
        retry(part.whole.retry),
        progress(part.whole.progress),
        force(part.whole.force) {}

  /// `workers.for_each` as one stage of the progress bar.
  void run_stage(std::string_view stage, std::size_t count,
                 const std::function<void(std::size_t)>& work);

  InputFiles own_inputs;
  std::set<std::filesystem::path> own_outputs;
  Retry own_retry;
  Workers workers;
  JobLog log;
  InputFiles& inputs = own_inputs;
  std::set<std::filesystem::path>& outputs = own_outputs;  ///< Those committed, changed or not.
  Retry& retry = own_retry;
  Progress& progress;
  bool force;
};

}  // namespace asset
