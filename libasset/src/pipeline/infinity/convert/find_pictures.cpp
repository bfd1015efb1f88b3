#include "pipeline/infinity/convert/find_pictures.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/inflate.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/passed_over.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/convert/export_folder.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/picture/decode/picture_window.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

struct ListedPicture {
  fs::path path;
  bool is_requested = false;  ///< It is in the folder that the user named.
  bool is_in_subfolder = false;
};

struct FoundPicture {
  fs::path path;
  Size size;
  bool is_requested = false;
  bool changed = false;  ///< It is not the file that was exported.
  bool exact_name = false;
  bool streamed = false;
  fs::path near_miss{};
};

std::vector<ListedPicture> list_pictures(const fs::path& folder, const fs::path& results,
                                         Job& job) {
  std::vector<ListedPicture> listed;
  const bool has_results = !results.empty() && !is_same_file(results, folder);
  for (fs::path& path : list_with_results(folder, job.inputs)) {
    const bool is_in_subfolder = path != folder / path.filename();
    if (results.empty() || !is_in_subfolder)
      listed.push_back({std::move(path), false, is_in_subfolder});
  }
  if (!has_results) return listed;
  for (fs::path& path : list_with_results(results, job.inputs))
    listed.push_back({std::move(path), true});
  return listed;
}

Result<FoundPicture> pick_picture(std::vector<FoundPicture> found, const ExportedPicture& wanted) {
  const auto rank = [](const FoundPicture& each) {
    return std::tuple(each.is_requested, each.changed, each.size.area(), each.exact_name);
  };
  std::ranges::stable_sort(found, std::greater(), rank);
  const FoundPicture& best = found.front();
  // Painters keep `name.psd` beside what they saved from it.
  const auto rival = std::find_if(found.begin() + 1, found.end(), [&](const FoundPicture& each) {
    return each.changed && each.is_requested == best.is_requested &&
           each.size.area() == best.size.area() &&
           !(best.exact_name && each.path.parent_path() == best.path.parent_path() &&
             each.path.stem() == best.path.stem());
  });
  if (rival == found.end()) return found.front();
  const bool is_beside = rival->path.parent_path() == best.path.parent_path();
  return Error(codes::piece_ambiguous, {to_utf8(best.path)},
               concat(to_utf8(is_beside ? rival->path.filename() : rival->path),
                      " is as large, and could also be ", wanted.file),
               is_beside ? "" : "name the right folder with --pictures");
}

// Upscalers write `name_out.png`, `4x_name.jpg` or `results/name.webp`, and keep the original.
Result<FoundPicture> find_picture(const fs::path& folder, std::span<const ListedPicture> listed,
                                  const ExportedPicture& wanted, Job& job) {
  std::vector<FoundPicture> found;
  fs::path near_miss;
  const std::string stem = lower_ascii(to_utf8(path_from_utf8(wanted.file).stem()));
  for (const auto& [path, is_requested, is_in_subfolder] : listed) {
    const std::string name = to_utf8(path.filename());
    if (!is_version_of(wanted.file, name)) continue;
    if (!has_art_extension(name)) {
      if (has_picture_extension(path)) near_miss = path;
      continue;
    }
    ASSET_TRY(Bytes bytes, job.inputs.peek(path));
    const bool changed = crc32_of(bytes) != wanted.crc32;
    if (!changed) job.inputs.excuse(path);
    ASSET_TRY(const PictureWindow window, PictureWindow::open(path, std::move(bytes)));
    // `old/name.png` and `Copy of name.png` are backups, unless they were enlarged.
    const bool may_be_backup =
        !is_requested && (is_in_subfolder || !lower_ascii(name).starts_with(stem));
    if (changed && may_be_backup && window.size().area() <= wanted.size.area()) {
      near_miss = path;
      continue;
    }
    found.push_back({path, window.size(), is_requested, changed,
                     equal_in_any_case(name, wanted.file), window.is_streamed()});
  }
  if (found.empty()) {
    return Error(codes::file_missing, {to_utf8(folder / path_from_utf8(wanted.file))},
                 "this picture is missing, also with any prefix or suffix to its name");
  }
  ASSET_TRY(FoundPicture best, pick_picture(std::move(found), wanted));
  best.near_miss = near_miss;
  return best;
}

std::optional<std::int32_t> tile_px_in(Size found, Size exported, std::int32_t exported_px) {
  for (const std::int64_t side : {64, 128, 256, 512}) {
    if (std::int64_t{found.width} * exported_px == exported.width * side &&
        std::int64_t{found.height} * exported_px == exported.height * side)
      return side;
  }
  return std::nullopt;
}

}  // namespace

Result<FoundPictures> find_pictures(const ExportManifest& manifest, const fs::path& folder,
                                    const fs::path& results, Job& job) {
  if (!results.empty() && !is_folder(results))
    return Error(codes::file_missing, {to_utf8(results)}, "there is no such folder");
  account_for_export_folder(folder / export_manifest_name, job);
  const std::vector<ListedPicture> listed = list_pictures(folder, results, job);
  std::vector<Result<FoundPicture>> pictures(manifest.pictures.size(), FoundPicture());
  job.run_stage("finding pictures", pictures.size(), [&](std::size_t i) {
    pictures[i] = find_picture(folder, listed, manifest.pictures[i], job);
  });
  FoundPictures all;
  std::string first_file;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const Result<FoundPicture>& found = pictures[i];
    if (!found) {
      found.error().write_to(job.log);
      continue;
    }
    all.paths.push_back(found->path);
    all.all_streamed = all.all_streamed && found->streamed;
    all.changed_count += found->changed ? 1 : 0;
    if (all.near_miss.empty()) all.near_miss = found->near_miss;
    const Size exported = manifest.pictures[i].size;
    const auto side = tile_px_in(found->size, exported, manifest.tile_px);
    if (!side) {
      job.log.error(codes::picture_not_tiles, {to_utf8(found->path)},
                    concat("the picture is ", found->size, " px, but was exported at ", exported,
                           " px; that gives no tiles of 64, 128, 256 or 512 px"),
                    "enlarge it exactly 2, 4 or 8 times");
    } else if (first_file.empty()) {
      all.tile_px = *side;
      first_file = to_utf8(found->path.filename());
    } else if (*side != all.tile_px) {
      job.log.error(
          codes::picture_not_tiles, {to_utf8(found->path)},
          concat("its tiles have ", *side, " px, but those of ", first_file, " have ", all.tile_px),
          "enlarge every picture alike");
    }
  }
  ASSET_CHECK(job.log.verdict());
  return all;
}

}  // namespace asset
