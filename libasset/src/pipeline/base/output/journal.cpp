#include "pipeline/base/output/journal.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <set>
#include <thread>
#include <utility>

#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;
using Rename = CommitPlan::Rename;

// A note is a letter, a path from the journal's folder, a hidden name and a stamp, each ended by a
// zero. `planned` ends a plan, and has the command of a run in place as its stamp.
enum class Note : char {
  temporary = 'T',
  retired = 'R',
  backup = 'B',
  move = 'M',
  planned = 'P',
  undone = 'U'
};
constexpr std::size_t note_fields = 4;

// Tells whether a file is still the one that a run moved into place.
std::string stamp_of(const fs::path& path) {
  const system::FileStatus status = system::status(path);
  return concat(status.size, '@', status.written);
}

std::string format_note(Note kind, const fs::path& journal, const Rename& rename,
                        std::string_view stamp = {}) {
  std::string relative = relative_below(journal.parent_path(), rename.file);
  if (relative.empty())
    relative =
        to_utf8(whole_path(rename.file).lexically_proximate(whole_path(journal.parent_path())));
  return concat(static_cast<char>(kind), '\0', relative, '\0', to_utf8(rename.hidden.filename()),
                '\0', stamp, '\0');
}

struct NotedRun {
  std::vector<fs::path> temporaries;
  CommitPlan plan;
  std::vector<std::string> stamps;  // Of the moves.
  std::string command;
  bool is_planned = false;
};

// A journal may have come with someone else's folder. So it can reach only hidden files of our
// naming, and unchanged files that have such a file's place.
NotedRun parse_notes(std::string_view text, const fs::path& folder) {
  NotedRun run;
  std::set<fs::path> restorable;
  const std::vector<std::string_view> fields = split(text, '\0');
  for (std::size_t at = 0; at + note_fields < fields.size(); at += note_fields) {
    if (fields[at].size() != 1) break;
    const auto kind = static_cast<Note>(fields[at].front());
    const std::string_view relative = fields[at + 1], name = fields[at + 2], stamp = fields[at + 3];
    if (kind == Note::planned || kind == Note::undone) {
      run.is_planned = kind == Note::planned;
      run.command = stamp;
    }
    if (!name.starts_with(".asset-") || !name.ends_with(".tmp") ||
        name.find_first_of("/\\:") != std::string_view::npos)
      continue;
    const fs::path file = folder / path_from_utf8(relative);
    const Rename rename{file, file.parent_path() / path_from_utf8(name), kind == Note::backup};
    if (kind == Note::temporary) {
      run.temporaries.push_back(rename.hidden);
    } else if (kind == Note::retired || kind == Note::backup) {
      run.plan.retired.push_back(rename);
      if (is_there(rename.hidden)) restorable.insert(file);
    } else if (kind == Note::move) {
      run.plan.moves.push_back(rename);
      run.stamps.emplace_back(stays_in_folder(relative) || restorable.contains(file) ? stamp : "");
    }
  }
  return run;
}

// NAME.bak, NAME.2.bak and so on: no tool or game takes these for art. Equal backups are one.
std::error_code keep_as_backup(const Rename& old, LogSink& log) {
  const Result<Bytes> bytes = Disk().read(old.hidden);
  fs::path backup = fs::path(old.file) += ".bak";
  for (int number = 2; is_there(backup) && !(bytes && holds_already(backup, *bytes)); ++number)
    backup = fs::path(old.file) += concat('.', number, ".bak");
  if (const auto failure = system::replace_file(old.hidden, backup)) return failure;
  log.warning(codes::backup_kept, {to_utf8(old.file)},
              concat("this is not as an earlier run wrote it, so it is kept as ",
                     to_utf8(backup.filename())));
  return {};
}

Result<void> flush_new_files(const CommitPlan& plan) {
  for (const Rename& move : plan.moves) {
    if (const auto failure = system::flush(move.hidden))
      return write_refusal(move.file, "write it", failure);
  }
  return {};
}

Result<void> apply(const CommitPlan& plan) {
  for (const Rename& old : plan.retired) {
    if (const auto failure = system::replace_file(old.file, old.hidden))
      return write_refusal(old.file, "replace it", failure);
  }
  for (const Rename& move : plan.moves) {
    if (const auto failure = system::replace_file(move.hidden, move.file))
      return write_refusal(move.file, "replace it", failure);
  }
  return {};
}

// Undoes any part of `apply`, also after a part of itself. A file that was edited since stays.
Result<void> undo(const NotedRun& run, LogSink& log) {
  for (std::size_t i = run.plan.moves.size(); i-- > 0;) {
    const Rename& move = run.plan.moves[i];
    if (is_there(move.hidden) || !is_there(move.file) || stamp_of(move.file) != run.stamps[i])
      continue;
    if (const auto failure = system::replace_file(move.file, move.hidden))
      return write_refusal(move.file, "take it back", failure);
  }
  for (std::size_t i = run.plan.retired.size(); i-- > 0;) {
    const Rename& old = run.plan.retired[i];
    if (!is_there(old.hidden)) continue;
    if (const auto failure = is_there(old.file) ? keep_as_backup(old, log)
                                                : system::replace_file(old.hidden, old.file))
      return write_refusal(old.file, "put it back", failure);
  }
  return {};
}

Result<void> dispose_of_old_files(const CommitPlan& plan, LogSink& log) {
  std::set<fs::path> folders;
  for (const Rename& move : plan.moves) {
    if (plan.flush && folders.insert(move.file.parent_path()).second)
      static_cast<void>(system::flush(move.file.parent_path() / "."));  // Not all systems can.
  }
  for (const Rename& old : plan.retired) {
    if (!is_there(old.hidden)) continue;
    if (const auto failure =
            old.keep_as_backup ? keep_as_backup(old, log) : system::remove_file(old.hidden))
      return write_refusal(old.file, "clear away its old version", failure);
  }
  return {};
}

}  // namespace

Journal::Journal(const fs::path& result, Job& job)
    : job_(job), result_(result), path_(result.parent_path() / ".asset.journal") {}

Result<void> Journal::open() {
  while (!is_open()) {
    if (system::InterruptGuard::interrupted()) return Error(codes::already_reported);
    ASSET_CHECK(make_folders(path_.parent_path()));
    const std::error_code failure = file_.open(path_, system::File::Mode::lock);
    if (failure == std::errc::device_or_resource_busy) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    } else if (failure) {
      return write_refusal(result_, "write it", failure);
    } else if (file_.status().size != 0) {
      if (Result<void> recovered = recover_killed_run(); !recovered) {
        file_.close();
        return recovered;
      }
    }
  }
  return {};
}

void Journal::recover() {
  if (is_there(path_) && open()) close();
}

Result<void> Journal::recover_killed_run() {
  Bytes text(std::min<std::uint64_t>(file_.status().size, limits::file_bytes));
  if (const auto failure = file_.read(text)) return write_refusal(path_, "read it", failure);
  NotedRun run = parse_notes(as_text(text), path_.parent_path());
  if (run.is_planned && (run.plan.moves.empty() || !is_there(run.plan.moves.back().hidden))) {
    ASSET_CHECK(dispose_of_old_files(run.plan, job_.log));
    if (!run.command.empty() && run.command == job_.retry.command) job_.retry.is_done = true;
  } else if (run.is_planned) {
    ASSET_CHECK(undo(run, job_.log));
    static_cast<void>(file_.write(bytes_of(format_note(Note::undone, path_, {path_}))));
  }
  temporaries_ = std::move(run.temporaries);
  if (const auto failure = close()) return write_refusal(path_, "remove it", failure);
  return {};
}

fs::path Journal::hidden_name(const fs::path& file) {
  static std::atomic<std::uint64_t> serial = 0;
  fs::path hidden;
  do {
    hidden = file.parent_path() / concat(".asset-", system::process_id(), '-', serial++, ".tmp");
  } while (is_there(hidden));
  return hidden;
}

Result<fs::path> Journal::name_temporary(const fs::path& target) {
  const Rename rename{target, hidden_name(target)};
  if (const auto failure = file_.write(bytes_of(format_note(Note::temporary, path_, rename))))
    return write_refusal(target, "write it", failure);
  return temporaries_.emplace_back(rename.hidden);
}

Result<void> Journal::commit(const CommitPlan& plan) {
  if (plan.flush) ASSET_CHECK(flush_new_files(plan));
  NotedRun run{.plan = plan};
  std::string notes;
  for (const Rename& old : plan.retired)
    notes += format_note(old.keep_as_backup ? Note::backup : Note::retired, path_, old);
  for (const Rename& move : plan.moves)
    notes += format_note(Note::move, path_, move, run.stamps.emplace_back(stamp_of(move.hidden)));
  notes += format_note(Note::planned, path_, {path_}, plan.in_place ? job_.retry.command : "");
  std::error_code failure = file_.write(bytes_of(notes));
  if (!failure && plan.flush) failure = file_.flush();

  Result<void> outcome = failure ? write_refusal(result_, "write it", failure) : apply(plan);
  bool is_settled = false;
  if (outcome) {
    outcome = dispose_of_old_files(plan, job_.log);
    is_settled = outcome.ok();
  } else if (undo(run, job_.log)) {
    // Without this note, the removal of the temporary files would look like their move.
    static_cast<void>(file_.write(bytes_of(format_note(Note::undone, path_, {path_}))));
    is_settled = true;
  }
  is_settled ? close() : file_.close();
  temporaries_.clear();
  if (outcome && plan.in_place) system::InterruptGuard::dismiss();
  return outcome;
}

std::error_code Journal::close() {
  if (!is_open()) return {};
  for (const fs::path& temporary : std::exchange(temporaries_, {})) {
    if (is_there(temporary)) system::remove_file(temporary);
  }
  const std::error_code failure = system::remove_file(path_);
  file_.close();
  return failure;
}

}  // namespace asset
