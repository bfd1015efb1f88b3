#include "pipeline/sprites/pack/check_atlas.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <map>
#include <tuple>

#include "core/inflate.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/picture/decode/page_image.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

void check_pages(const Manifest& manifest, const std::filesystem::path& path, bool verify_checksums,
                 Job& job) {
  std::vector<StatedImage> files;
  for (const Page& page : manifest.pages) {
    const auto add = [&](const std::vector<PageFile>& of_image) {
      for (const PageFile& file : of_image) {
        if (page.size.area() != 0 && stays_in_folder(file.image))
          files.push_back({{&file, 1}, page.size, path});
      }
    };
    add(page.files);
    for (const CompanionImage& companion : page.companions) add(companion.files);
  }
  std::vector<Result<void>> results(files.size());
  job.run_stage("checking", results.size(), [&](std::size_t i) {
    if (const auto pixels = read_best_image(files[i], {&job.inputs, verify_checksums}); !pixels)
      results[i] = pixels.error();
  });
  for (const Result<void>& result : results) {
    if (!result) result.error().write_to(job.log);
  }
}

// A game ships only the exports that it uses, and version control may have changed line ends.
void check_exports(JsonValue exports, const std::filesystem::path& manifest, Job& job) {
  for (const JsonValue entry : exports.items()) {
    const auto name = entry.require("file").string();
    const auto stated = entry["crc32"].integer<std::uint32_t>(0, UINT32_MAX);
    if (!name || !stated || !stays_in_folder(*name)) continue;
    const std::filesystem::path path = manifest.parent_path() / path_from_utf8(*name);
    Result<Bytes> bytes = job.inputs.read(path);
    if (!bytes) {
      job.log.note("passed over the export " + to_utf8(path) + ", which cannot be read");
      continue;
    }
    const std::uint32_t found = crc32_of(*bytes);
    std::erase(*bytes, std::byte{'\r'});
    if (found == *stated || crc32_of(*bytes) == *stated) continue;
    job.log.error(codes::checksum_mismatch, {to_utf8(path)},
                  concat("the file has the crc32 ", found, ", but ", to_utf8(manifest.filename()),
                         " states ", *stated),
                  "pack the atlas again, or pass --no-verify if the change is meant");
  }
}

// Sweeps down each page, keeping the rectangles that cross the current row by their left edge.
// They do not overlap each other, so a new rectangle can overlap only its neighbours.
void check_overlaps(const std::vector<Frame>& frames, JsonValue entries) {
  std::vector<const Frame*> sorted;
  for (const Frame& frame : frames) {
    if (!frame.rect.empty()) sorted.push_back(&frame);
  }
  const auto place = [](const Frame* frame) {
    return std::tuple(frame->page, frame->rect.y, frame->rect.x, frame->rect.width,
                      frame->rect.height);
  };
  std::stable_sort(sorted.begin(), sorted.end(),
                   [&](const Frame* a, const Frame* b) { return place(a) < place(b); });
  sorted.erase(std::unique(sorted.begin(), sorted.end(),
                           [&](const Frame* a, const Frame* b) { return place(a) == place(b); }),
               sorted.end());

  std::map<std::int32_t, const Frame*> crossing;
  for (const Frame* frame : sorted) {
    const Frame* hit = nullptr;
    for (auto after = crossing.lower_bound(frame->rect.right());
         after != crossing.begin() && hit == nullptr;) {
      const Frame* other = std::prev(after)->second;
      if (other->page != frame->page || other->rect.bottom() <= frame->rect.y) {
        crossing.erase(std::prev(after));
      } else if (other->rect.right() > frame->rect.x) {
        hit = other;
      } else {
        break;
      }
    }
    if (hit == nullptr) {
      crossing[frame->rect.x] = frame;
    } else {
      entries[frame->name].report(codes::frames_overlap,
                                  concat("its rect ", frame->rect, " overlaps ", hit->rect, " of ",
                                         in_quotes(hit->name), " on page ", frame->page));
    }
  }
}

void check_required(const Manifest& manifest, std::span<const std::string> required,
                    const std::string& file, LogSink& log) {
  for (const std::string& name : required) {
    if (find_by_name(manifest.frames, name) || find_by_name(manifest.clips, name)) continue;
    const std::string near_clip = suggest_name(manifest.clips, name);
    log.error(codes::required_missing, {file}, "no frame or clip is named " + in_quotes(name),
              near_clip.empty() ? suggest_name(manifest.frames, name) : near_clip);
  }
}

}  // namespace

Result<Manifest> check_atlas(const std::filesystem::path& manifest, const CheckOptions& options,
                             Job& job) {
  ASSET_TRY(const Bytes bytes, job.inputs.read(manifest));
  ASSET_TRY(const JsonDocument document, parse_json(bytes, to_utf8(manifest), JsonSyntax::strict));
  const JsonValue root(document, job.log);
  Manifest read = read_manifest(root);
  if (read.pages.empty()) ASSET_CHECK(job.log.verdict());
  check_pages(read, manifest, options.verify_checksums, job);
  if (options.verify_checksums) check_exports(root["exports"], manifest, job);
  check_overlaps(read.frames, root["frames"]);
  check_required(read, options.required, document.file, job.log);
  return read;
}

}  // namespace asset
