#include "pipeline/infinity/convert/folder_weds.hpp"

#include <algorithm>

#include "core/try.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/tileset/codes.hpp"

namespace asset {

namespace fs = std::filesystem;

void FolderWeds::note_tileset(const fs::path& target, const SourceOptions& source) {
  if (!source.wed) return;
  layout_by_target_[target] = *source.wed;
  targets_by_wed_[*source.wed].push_back(target);
  for (const fs::path& wed : source.other_weds) targets_by_wed_[wed].push_back(target);
}

Result<std::vector<fs::path>> FolderWeds::add_all(std::span<Converted> done, OutputSet& outputs,
                                                  Job& job) {
  std::map<fs::path, Converted*> by_output;
  for (Converted& made : done) by_output[made.output] = &made;
  for (const FoundFile& wed : mod_.files_of(InfinityKind::wed)) {
    std::vector<Converted*> users;
    const std::vector<fs::path>& targets = targets_by_wed_[wed.path];
    for (const fs::path& target : targets) {
      if (by_output.contains(target)) users.push_back(by_output[target]);
    }
    job.inputs.excuse(wed.path);
    // A tileset that failed may have an earlier result, which needs the earlier WED.
    if (users.empty() && !targets.empty() && is_there(mod_.place_of_copy(wed.path, output_)))
      continue;
    ASSET_CHECK(users.empty() ? add_unused(wed.path, outputs, job)
                              : add_used(wed.path, users, outputs, job));
  }
  return added_;
}

Result<void> FolderWeds::add_unused(const fs::path& wed, OutputSet& outputs, Job& job) {
  const fs::path place = mod_.place_of_copy(wed, output_);
  if (outputs.has(place)) return {};
  ASSET_TRY(const Bytes bytes, job.inputs.read(wed));
  if (const auto parsed = infinity::parse_wed(bytes); !parsed && targets_by_wed_[wed].empty()) {
    const Diagnostic defect = parsed.error().in_file(to_utf8(wed)).diagnostics().front();
    job.log.warning(defect.code, defect.place, defect.cause + "; it is copied as it is");
  }
  added_.push_back(place);
  return mod_.add_copy(wed, output_, outputs);
}

Result<void> FolderWeds::add_used(const fs::path& wed, std::span<Converted* const> users,
                                  OutputSet& outputs, Job& job) {
  ASSET_TRY(const Bytes original, job.inputs.read(wed));
  const auto needed_by = [&](const Converted* user) -> const Bytes& {
    const auto changed = user->changed_weds.find(wed);
    return changed != user->changed_weds.end() ? changed->second : original;
  };
  const fs::path place = mod_.place_of_copy(wed, output_);
  const auto beside = [&](const Converted* user) {
    return user->output.parent_path() / wed.filename();
  };
  // The WED's own place goes to the tileset in that folder, or else to one that leaves it as it is.
  const Bytes& shared = needed_by(*std::ranges::max_element(users, {}, [&](const Converted* user) {
    return std::pair(beside(user) == place, needed_by(user) == original);
  }));
  ASSET_CHECK(shared == original ? mod_.add_copy(wed, output_, outputs)
                                 : outputs.add(place, shared));
  added_.push_back(place);
  for (Converted* user : users) {
    const Bytes& needed = needed_by(user);
    const fs::path own = needed == shared ? place : beside(user);
    if (needed != shared) {
      ASSET_CHECK(outputs.add(own, needed));
      added_.push_back(own);
      job.log.warning(codes::wed_split, {to_utf8(own)},
                      concat(to_utf8(user->output), " needs this WED, because ", to_utf8(place),
                             " suits only the liquids of another version of the tileset"));
    }
    const bool is_layout = layout_by_target_[user->output] == wed;
    if ((needed != original || needed != shared) && (user->wed.empty() || is_layout))
      user->wed = own;
  }
  return {};
}

}  // namespace asset
