#include "pipeline/sprites/pack/check_atlas.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/image/texture_data.hpp>
#include <map>
#include <tuple>

#include "core/inflate.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/picture/decode/page_image.hpp"
#include "pipeline/picture/pixels/restore_frame.hpp"
#include "pipeline/sprites/pack/check_rings.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

// Returns the pixels of each page's first file, if `keeps_pixels`.
std::vector<Image> check_pages(const Manifest& manifest, const std::filesystem::path& path,
                               bool verify_checksums, bool keeps_pixels, Job& job) {
  std::vector<Image> pages(manifest.pages.size());
  std::vector<std::pair<StatedImage, Image*>> files;
  for (std::size_t number = 0; number < pages.size(); ++number) {
    const Page& page = manifest.pages[number];
    const auto add = [&](const std::vector<PageFile>& of_image) {
      for (const PageFile& file : of_image) {
        if (page.size.area() == 0 || !stays_in_folder(file.image)) continue;
        const bool is_kept = keeps_pixels && &file == page.files.data();
        files.push_back({{{&file, 1}, page.size, path}, is_kept ? &pages[number] : nullptr});
      }
    };
    add(page.files);
    for (const CompanionImage& companion : page.companions) add(companion.files);
  }
  std::vector<Result<void>> results(files.size());
  job.run_stage("checking", results.size(), [&](std::size_t i) {
    const auto& [stated, kept] = files[i];
    Result<Image> pixels = read_best_image(stated, {&job.inputs, verify_checksums});
    if (!pixels) {
      results[i] = pixels.error();
    } else if (kept != nullptr) {
      *kept = *std::move(pixels);
    }
  });
  for (const Result<void>& result : results) {
    if (!result) result.error().write_to(job.log);
  }
  return pages;
}

void check_rings(const Manifest& manifest, std::span<const Image> pages, JsonValue entries) {
  const bool has_blocks = std::ranges::any_of(manifest.pages, [](const Page& page) {
    return !page.files.empty() && find_block_format(page.files.front().format);
  });
  const auto has_mipmaps = [&](const FramePiece& piece) {
    return manifest.pages[piece.page].mipmaps > 0;
  };
  for (const Frame& frame : manifest.frames) {
    std::string fault = std::ranges::any_of(frame.pieces, has_mipmaps)
                            ? "its page has mipmaps, in which its pieces would show seams"
                            : ring_fault(frame, pages, has_blocks);
    if (!fault.empty()) entries[frame.name].report(codes::ring_differs, std::move(fault));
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
// Pieces may overlap anything, since they borrow texels.
void check_overlaps(const std::vector<Frame>& frames, JsonValue entries) {
  std::vector<const Frame*> sorted;
  for (const Frame& frame : frames) {
    if (!frame.rect.empty() && frame.pieces.empty()) sorted.push_back(&frame);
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
  const std::vector<Image> pages =
      check_pages(read, manifest, options.verify_checksums, has_cut_frames(read.frames), job);
  check_rings(read, pages, root["frames"]);
  if (options.verify_checksums) check_exports(root["exports"], manifest, job);
  check_overlaps(read.frames, root["frames"]);
  check_required(read, options.required, document.file, job.log);
  return read;
}

}  // namespace asset
