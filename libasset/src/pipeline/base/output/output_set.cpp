// Collects the files of an OutputSet. output_commit.cpp puts them in place.

#include "pipeline/base/output/output_set.hpp"

#include <algorithm>

#include "core/inflate.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/output/file_names.hpp"

namespace asset {

namespace fs = std::filesystem;
using system::FileKind;

namespace {

std::string folded_name(const fs::path& path) {
  return system::fold_name(to_utf8(simple_path(path)));
}

}  // namespace

OutputSet::OutputSet(const fs::path& result, Job& job, FilesInMemory* memory)
    : job_(job),
      memory_(memory),
      result_(result),
      journal_(result, job),
      ownership_(simple_path(result.parent_path() / output_record_name).parent_path()) {
  if (is_in_memory()) return;
  journal_.recover();
  if (result_.has_filename()) relied_on_[simple_path(result_)] = system::status(result_);
}

OutputSet::~OutputSet() {
  if (!journal_.is_open()) return;
  roll_back({});
  for (const fs::path& folder : new_folders_) system::remove_empty_folder(folder);
}

Result<void> OutputSet::reserve() {
  if (is_in_memory()) return {};
  ASSET_CHECK(journal_.open());
  if (result_.has_filename()) relied_on_[simple_path(result_)] = system::status(result_);
  return {};
}

void OutputSet::set_owner(const fs::path& manifest, std::span<const ListedFile> listed) {
  owner_ = simple_path(manifest);
  ownership_.add_manifest(owner_, listed);
}

bool OutputSet::is_cancelled() const {
  return system::InterruptGuard::interrupted() || job_.retry.is_done;
}

Result<void> OutputSet::add(const fs::path& given, std::span<const std::byte> bytes,
                            const OutputTraits& traits) {
  if (is_cancelled()) return Error(codes::already_reported);
  const fs::path path = simple_path(given);
  ASSET_TRY(Output* const output,
            claim_name({path, checksum_of(bytes, traits.pixel_crc32), owner_, traits.is_index}));
  if (output == nullptr) return {};
  if (is_in_memory()) {
    const std::lock_guard lock(mutex_);
    (*memory_)[path].assign(bytes.begin(), bytes.end());
    return {};
  }
  if (!job_.force && job_.inputs.includes(path))
    return Error(codes::would_overwrite_input, {to_utf8(path)}, "this output is also an input");
  bool follows_change = false;
  if (traits.is_index) {
    const std::lock_guard lock(mutex_);
    for (std::size_t i = outputs_.size() - 1; i-- > savepoint_.outputs && !outputs_[i].is_index;)
      follows_change = follows_change || !outputs_[i].temporary.empty();
  }
  if (!follows_change && keep_if_equal(path, bytes)) return {};
  const system::FileStatus present = system::status(path);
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
  if (!follows_change && keep_if_equal(path, bytes)) return {};
  ASSET_TRY(output->temporary, write_temporary(path, bytes));
  const std::lock_guard lock(mutex_);
  if (traits.is_new) relied_on_.try_emplace(path);
  return {};
}

// Returns null when the file was added before.
Result<OutputSet::Output*> OutputSet::claim_name(Output output) {
  if (system::is_windows) ASSET_CHECK(check_windows_name(output.path));
  const std::lock_guard lock(mutex_);
  const auto [first, is_new] = by_folded_name_.try_emplace(folded_name(output.path));
  if (is_new) {
    first->second = &outputs_.emplace_back(std::move(output));
    return &outputs_.back();
  }
  if (first->second->path != output.path) {
    return Error(codes::name_unfit, {to_utf8(output.path)},
                 "this system cannot tell it from the output " + to_utf8(first->second->path));
  }
  if (first->second->checksum == output.checksum) return static_cast<Output*>(nullptr);
  return Error(codes::name_unfit, {to_utf8(output.path)},
               "two outputs of this run would have this name", "rename one of their inputs");
}

bool OutputSet::has(const fs::path& path) const {
  const std::lock_guard lock(mutex_);
  return by_folded_name_.contains(folded_name(path));
}

std::optional<fs::path> OutputSet::rival_index(const fs::path& path,
                                               std::span<const std::byte> bytes) const {
  const std::lock_guard lock(mutex_);
  const auto found = by_folded_name_.find(folded_name(path));
  if (found == by_folded_name_.end() || found->second->checksum.crc32 == crc32_of(bytes))
    return std::nullopt;
  const auto rival = std::ranges::find(outputs_, found->second->path, &Output::path);
  const auto index = std::ranges::find_if(rival, outputs_.end(), &Output::is_index);
  return index == outputs_.end() ? rival->path : index->path;
}

bool OutputSet::keep_if_equal(const fs::path& path, std::span<const std::byte> bytes) {
  const system::FileStatus present = system::status(path);
  if (present.size != bytes.size() || !holds_already(path, bytes)) return false;
  const std::lock_guard lock(mutex_);
  relied_on_[path] = present;
  return true;
}

Result<fs::path> OutputSet::write_temporary(const fs::path& path,
                                            std::span<const std::byte> bytes) {
  std::unique_lock lock(mutex_);
  for (fs::path folder = path.parent_path(); folder.has_relative_path() && !is_there(folder);
       folder = folder.parent_path())
    new_folders_.insert(folder);
  ASSET_CHECK(make_folders(path.parent_path()));
  ASSET_TRY(fs::path temporary, journal_.name_temporary(path));
  lock.unlock();
  system::File file;
  std::error_code failure = file.open(temporary, system::File::Mode::create);
  if (!failure) failure = file.write(bytes);
  if (!failure) failure = file.close();
  if (failure) return write_refusal(path, "write it", failure);
  return temporary;
}

void OutputSet::remove_if_stale(const fs::path& path) { stale_.push_back(simple_path(path)); }

void OutputSet::presume(const fs::path& path, Provenance provenance) {
  const std::lock_guard lock(mutex_);
  ownership_.presume(simple_path(path), provenance);
}

void OutputSet::allow_discarding(const fs::path& path) {
  const std::lock_guard lock(mutex_);
  discardable_.insert(simple_path(path));
}

Provenance OutputSet::provenance_of(const fs::path& path) {
  ownership_.load_records_for(simple_path(path));
  return ownership_.provenance_of(simple_path(path));
}

void OutputSet::roll_back(const Savepoint& savepoint) {
  stale_.resize(savepoint.stale);
  for (; outputs_.size() > savepoint.outputs; outputs_.pop_back()) {
    const Output& output = outputs_.back();
    if (!output.temporary.empty()) system::remove_file(output.temporary);
    if (is_in_memory()) memory_->erase(output.path);
    by_folded_name_.erase(folded_name(output.path));
    relied_on_.erase(output.path);
  }
}

std::size_t OutputSet::changed_count() const {
  return std::ranges::count_if(outputs_,
                               [](const Output& each) { return !each.temporary.empty(); });
}

Result<void> write_output(const fs::path& path, std::span<const std::byte> bytes, Job& job) {
  OutputSet output(path, job);
  ASSET_CHECK(output.add(path, bytes));
  return output.commit();
}

Result<void> write_preview(const fs::path& path, std::span<const std::byte> bytes, Job& job,
                           const OutputTraits& traits) {
  OutputSet output(path, job);
  output.mark_as_previews();
  ASSET_CHECK(output.add(path, bytes, traits));
  return output.commit();
}

}  // namespace asset
