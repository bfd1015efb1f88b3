#include "pipeline/infinity/mos_bam/page_series.hpp"
#include <algorithm>

#include "core/inflate.hpp"
#include "core/try.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/mos_bam/bam.hpp"
#include "pipeline/infinity/mos_bam/codes.hpp"
#include "pipeline/infinity/mos_bam/mos.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"

namespace asset {

namespace fs = std::filesystem;

namespace {

// Looks only at what this output depends on, since a folder may hold thousands of files.
template <class Survey>
bool is_survey_outdated(const Survey& folder,
                        const std::map<std::uint32_t, std::uint32_t>& number_of,
                        const fs::path& output) {
  for (const auto& [key, number] : number_of) {
    for (const char* extension : {".pvrz", ".PVRZ"}) {
      if (!folder.contains(number) &&
          is_there(output.parent_path() / concat(mos_page_name(number), extension)))
        return true;
    }
  }
  const std::string name = to_utf8(output.filename());
  std::set<std::uint32_t> own;
  for (const auto& [number, slot] : folder) {
    if (slot.referrers.contains(name)) own.insert(number);
  }
  return own != mos_pages_named_by(output);
}

}  // namespace

std::set<std::uint32_t> mos_pages_named_in(std::span<const std::byte> bytes) {
  if (as_text(bytes).starts_with("MOS V2")) {
    if (const Result<Mos> mos = parse_mos(bytes)) return mos->file.pages();
  } else if (as_text(bytes).starts_with("BAM V2")) {
    if (const Result<Bam> bam = parse_bam(bytes)) return bam->file.pages();
  }
  return {};
}

bool is_paged_mos_or_bam(const fs::path& file) {
  const std::string start = head_of(file, 6);
  return start == "MOS V2" || start == "BAM V2";
}

std::set<std::uint32_t> mos_pages_named_by(const fs::path& file) {
  if (!is_paged_mos_or_bam(file)) return {};
  const Result<Bytes> bytes = Disk().read(file);
  return bytes ? mos_pages_named_in(*bytes) : std::set<std::uint32_t>();
}

PageSeries::Folder& PageSeries::survey(const fs::path& folder) {
  const auto [known, is_new] = folders_.try_emplace(folder);
  if (!is_new) return known->second;
  std::vector<std::string> names = Disk().list(folder);
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) {
    const fs::path file = folder / path_from_utf8(name);
    if (const auto page = mos_page_number(name)) known->second[*page].file = file;
    if (!lower_ascii(name).ends_with(".mos") && !lower_ascii(name).ends_with(".bam")) continue;
    for (const std::uint32_t page : mos_pages_named_by(file))
      known->second[page].referrers.insert(name);
  }
  return known->second;
}

fs::path PageSeries::file_of(std::uint32_t number, const fs::path& user) {
  const Folder& folder = survey(user.parent_path());
  if (const auto slot = folder.find(number); slot != folder.end() && !slot->second.file.empty())
    return slot->second.file;
  return new_files_
      .try_emplace({user.parent_path(), number}, sibling_like(user, mos_page_name(number), ".pvrz"))
      .first->second;
}

Result<std::uint32_t> PageSeries::claim(const Bytes& page, std::optional<std::uint32_t> own,
                                        const fs::path& path) {
  const Folder& folder = survey(path.parent_path());
  const Fingerprint fingerprint{page.size(), crc32_of(page)};
  const std::set<std::string> only_this{to_utf8(path.filename())};
  const auto is_free = [&](std::uint32_t number) {
    if (const auto claim = claimed_.find(number);
        claim != claimed_.end() && claim->second != fingerprint)
      return false;
    const auto slot = folder.find(number);
    return numbering_.replace || slot == folder.end() || slot->second.referrers == only_this ||
           holds_already(slot->second.file, page);
  };
  const std::uint32_t first = numbering_.first.value_or(1000);
  std::uint32_t number = own && !numbering_.first && is_free(*own) ? *own : first;
  while (number <= last_mos_page && !is_free(number)) ++number;
  if (number > last_mos_page) {
    return Error(codes::page_numbers_used_up, {to_utf8(path)},
                 concat("the numbers from ", first, " to ", last_mos_page,
                        " that are free are too few for its pages"));
  }
  claimed_[number] = fingerprint;
  return number;
}

Result<void> PageSeries::add_pages(Container& file, const std::map<std::uint32_t, Bytes>& pages,
                                   bool are_copies, const fs::path& path, OutputSet& outputs,
                                   Job& job) {
  std::map<std::uint32_t, std::uint32_t> number_of;
  const auto claim_all = [&]() -> Result<void> {
    for (const auto& [key, bytes] : pages) {
      ASSET_TRY(number_of[key], claim(bytes, are_copies ? std::optional(key) : std::nullopt, path));
    }
    return {};
  };
  ASSET_CHECK(claim_all());
  if (!std::all_of(pages.begin(), pages.end(), [&](const auto& page) {
        return holds_already(file_of(number_of[page.first], path), page.second);
      })) {
    // Without the lock, another run in this folder could have taken the same numbers.
    ASSET_CHECK(outputs.reserve());
    if (is_survey_outdated(survey(path.parent_path()), number_of, path)) {
      folders_.erase(path.parent_path());
      ASSET_CHECK(claim_all());
    }
  }
  const Folder& folder = survey(path.parent_path());
  std::set<std::uint32_t> added;
  for (const auto& [key, bytes] : pages) {
    const std::uint32_t number = number_of[key];
    const fs::path target = file_of(number, path);
    const bool is_kept = holds_already(target, bytes);
    if (!added.insert(number).second || (is_kept && job.inputs.includes(target))) continue;
    ASSET_CHECK(outputs.add(target, bytes));
    if (is_kept) continue;
    if (numbering_.replace) outputs.allow_discarding(target);
    const auto slot = folder.find(number);
    for (const std::string& other :
         slot != folder.end() ? slot->second.referrers : Slot().referrers) {
      if (other == to_utf8(path.filename())) continue;
      job.log.warning(codes::page_taken, {to_utf8(path)},
                      concat(other, " loses its page ", number, " to this file"),
                      "convert or remove that file");
    }
  }
  for (std::size_t i = 0; i < file.blocks.size(); ++i) {
    file.blocks[i].page = number_of[file.blocks[i].page];
    const Bytes field = ByteWriter().u32(file.blocks[i].page).take();
    std::copy(field.begin(), field.end(), &file.bytes[file.blocks_at + i * page_block_bytes]);
  }
  for (const auto& [number, slot] : folder) {
    if (slot.file.empty() || slot.referrers != std::set{to_utf8(path.filename())}) continue;
    outputs.presume(slot.file, Provenance::unverified);
    if (!claimed_.contains(number)) outputs.remove_if_stale(slot.file);
  }
  return {};
}

}  // namespace asset
