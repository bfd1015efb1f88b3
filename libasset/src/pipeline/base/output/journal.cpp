#include "pipeline/base/output/journal.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "core/inflate.hpp"
#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

// A record is a letter, a path from the journal's folder, the temporary file's name and a stamp,
// each ended by a zero. `whole` ends a plan.
enum class Record : char { temporary = 'T', hidden = 'H', move = 'M', stale = 'S', whole = 'W' };
constexpr std::size_t record_fields = 4;

// Tells whether a file is still the one that the killed run meant to replace or remove.
std::string stamp_of(const fs::path& path) {
  const system::FileStatus status = system::status(path);
  return status.kind == system::FileKind::none ? "" : concat(status.size, '@', status.written);
}

std::string record_of(Record kind, const fs::path& journal, const fs::path& path,
                      const fs::path& temporary = {}) {
  const bool is_near = path.parent_path() == journal.parent_path();
  const fs::path relative =
      is_near ? path.filename()
              : whole_path(path).lexically_proximate(whole_path(journal.parent_path()));
  return concat(static_cast<char>(kind), '\0', to_utf8(relative), '\0',
                to_utf8(temporary.filename()), '\0',
                kind == Record::move || kind == Record::stale ? stamp_of(path) : "", '\0');
}

// Results whose pages can have the same names share a journal: the MOS and BAM files of a folder,
// and tilesets that differ only in their second letter.
fs::path journal_path_for(const fs::path& result) {
  const std::string extension = lower_ascii(to_utf8(result.extension()));
  std::string name = system::fold_name(to_utf8(result.filename()));
  if (extension == ".mos" || extension == ".bam") name = "MOS";
  if (extension == ".tis") name = lower_ascii(name.erase(1, 1));
  return result.parent_path() / concat(".asset-", crc32_of(bytes_of(name)), ".journal");
}

bool is_bare_name(std::string_view name) {
  return stays_in_folder(name) && name.find_first_of("/\\") == std::string_view::npos;
}

struct KilledRun {
  std::vector<fs::path> temporaries;
  CommitPlan plan;
  bool is_whole = false;
  bool is_outdated = false;
};

// It may have come with someone else's folder, so it can reach only temporary files, the names
// beside them, and unchanged files below it.
KilledRun read_killed_run(std::string_view text, const fs::path& folder) {
  KilledRun run;
  const std::vector<std::string_view> fields = split(text, '\0');
  for (std::size_t at = 0; at + record_fields < fields.size(); at += record_fields) {
    if (fields[at].size() != 1) break;
    const auto kind = static_cast<Record>(fields[at].front());
    const std::string_view relative = fields[at + 1], name = fields[at + 2], stamp = fields[at + 3];
    const fs::path path = folder / path_from_utf8(relative);
    const fs::path temporary = path.parent_path() / path_from_utf8(name);
    const bool has_temporary = name.starts_with(".asset-") && name.ends_with(".tmp") &&
                               is_bare_name(name) && is_there(temporary);
    if (kind == Record::temporary && has_temporary) {
      run.temporaries.push_back(temporary);
    } else if (kind == Record::move && has_temporary) {
      run.plan.moves.push_back({temporary, path});
      run.is_outdated = run.is_outdated || (is_there(path) && stamp_of(path) != stamp);
    } else if (kind == Record::hidden && is_bare_name(relative)) {
      run.plan.hidden.push_back(path);
    } else if (kind == Record::stale && stays_in_folder(relative) && stamp_of(path) == stamp) {
      run.plan.stale.push_back(path);
    }
    run.is_whole = kind == Record::whole;
  }
  return run;
}

Result<void> carry_out(const CommitPlan& plan) {
  for (const fs::path& hidden : plan.hidden) {
    const auto is_it = [&](const CommitPlan::Move& move) { return move.target == hidden; };
    if (std::all_of(plan.moves.begin(), plan.moves.end(), is_it) || !is_there(hidden)) continue;
    if (const auto failure = system::replace_file(hidden, aside_path(hidden)))
      return write_refusal(hidden, "move it aside", failure);
  }
  for (const auto& [temporary, target] : plan.moves) {
    if (const auto failure = system::replace_file(temporary, target))
      return write_refusal(target, "replace it", failure);
  }
  for (const fs::path& hidden : plan.hidden) {
    if (is_there(hidden)) {
      system::remove_file(aside_path(hidden));
    } else if (const auto failure = system::replace_file(aside_path(hidden), hidden)) {
      return write_refusal(hidden, "move it back", failure);
    }
  }
  for (const fs::path& path : plan.stale) {
    if (const auto failure = system::remove_file(path); failure && is_there(path))
      return write_refusal(path, "remove this stale file", failure);
  }
  return {};
}

}  // namespace

fs::path aside_path(const fs::path& hidden) { return fs::path(hidden) += ".replaced"; }

Journal::Journal(const fs::path& result) : result_(result), path_(journal_path_for(result)) {}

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
      ASSET_CHECK(finish_killed_run());
    }
  }
  return {};
}

void Journal::settle() {
  if (is_there(path_) && open()) close();
}

Result<void> Journal::finish_killed_run() {
  Bytes text(std::min<std::uint64_t>(file_.status().size, limits::file_bytes));
  if (file_.read(text)) text.clear();
  KilledRun run = read_killed_run(as_text(text), path_.parent_path());
  // What cannot be finished now is replaced by this run, or refused with its own message.
  if (run.is_whole && !run.is_outdated) static_cast<void>(carry_out(run.plan));
  temporaries_ = std::move(run.temporaries);
  if (const auto failure = close()) return write_refusal(path_, "remove it", failure);
  return {};
}

Result<fs::path> Journal::name_temporary(const fs::path& target) {
  static std::atomic<std::uint64_t> serial = 0;
  fs::path temporary;
  do {
    temporary =
        target.parent_path() / concat(".asset-", system::process_id(), '-', serial++, ".tmp");
  } while (is_there(temporary));
  if (const auto failure =
          file_.write(bytes_of(record_of(Record::temporary, path_, target, temporary))))
    return write_refusal(target, "write it", failure);
  return temporaries_.emplace_back(std::move(temporary));
}

Result<void> Journal::commit(const CommitPlan& plan) {
  std::string records;
  for (const fs::path& path : plan.hidden) records += record_of(Record::hidden, path_, path);
  for (const auto& [temporary, target] : plan.moves)
    records += record_of(Record::move, path_, target, temporary);
  for (const fs::path& path : plan.stale) records += record_of(Record::stale, path_, path);
  if (const auto failure = file_.write(bytes_of(records + record_of(Record::whole, path_, path_))))
    return write_refusal(result_, "write it", failure);
  temporaries_.clear();
  Result<void> outcome = carry_out(plan);
  outcome ? close() : file_.close();
  return outcome;
}

std::error_code Journal::close() {
  if (!is_open()) return {};
  for (const fs::path& temporary : std::exchange(temporaries_, {})) system::remove_file(temporary);
  const std::error_code failure = system::remove_file(path_);
  file_.close();
  return failure;
}

}  // namespace asset
