#include "pipeline/sprites/pack/unpack_atlas.hpp"

#include <asset/core/codes.hpp>
#include <map>

#include "core/inflate.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/output/file_names.hpp"
#include "pipeline/base/output/output_set.hpp"
#include "pipeline/picture/decode/page_image.hpp"
#include "pipeline/picture/pixels/normal_map.hpp"
#include "pipeline/picture/pixels/restore_frame.hpp"
#include "pipeline/picture/png/png_encode.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "sprite/manifest.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

/// One file to write: a frame's own picture, or that of a companion.
struct Unpacked {
  const Frame* frame;
  std::string name;   ///< Without `.png`.
  std::size_t layer;  ///< 0, or 1 more than the companion's index.
};

fs::path file_of(const Unpacked& unpacked) {
  const std::string file = unpacked.name + ".png";
  return normal_path(path_from_utf8(system::is_windows ? portable_path(file) : file));
}

void report_unwritable(std::span<const Unpacked> files, const std::string& manifest, LogSink& log) {
  std::map<std::string, std::string_view> owners;
  for (const Unpacked& unpacked : files) {
    const Frame& frame = *unpacked.frame;
    const std::string named = "the frame " + in_quotes(frame.name);
    const std::string file = to_utf8(file_of(unpacked));
    if (system::is_windows && file != unpacked.name + ".png")
      log.warning(codes::name_unfit, {manifest}, concat(named, " is written as ", file),
                  "rename it, if packing these files should give the same names");
    if (!stays_in_folder(system::is_windows ? file : unpacked.name + ".png")) {
      log.error(codes::unsafe_path, {manifest},
                named + " would be written outside the output folder");
    } else if (const auto [owner, is_first] =
                   owners.try_emplace(system::fold_name(file), frame.name);
               !is_first) {
      log.error(codes::duplicate_name, {manifest},
                concat(named, " would be written to the file of ", in_quotes(owner->second)),
                "rename one");
    } else if (const auto size = checked_image_size(frame.size.width, frame.size.height); !size) {
      log.error(codes::over_limit, {manifest},
                concat(named, ": ", size.error().diagnostics().front().cause));
    }
  }
}

}  // namespace

Result<std::size_t> unpack_atlas(const fs::path& manifest, const fs::path& folder,
                                 bool verify_checksums, Job& job) {
  ASSET_TRY(const Bytes bytes, job.inputs.read(manifest));
  ASSET_TRY(const Atlas atlas, parse_atlas(bytes, to_utf8(manifest)));
  std::vector<std::string> companions{""};  // The first stands for the pages themselves.
  if (!atlas.pages().empty()) {
    for (const CompanionImage& image : atlas.pages().front().companions)
      companions.push_back(image.name);
  }
  std::vector<Unpacked> files;
  for (const Frame& frame : atlas.frames()) {
    for (std::size_t i = 0; i < companions.size(); ++i) {
      files.push_back({&frame, concat(frame.name, i == 0 ? "" : "_", companions[i]), i});
    }
  }
  report_unwritable(files, to_utf8(manifest), job.log);
  // All pages are read before anything is written, so that none of them can be overwritten.
  std::vector<Result<Image>> pages(atlas.pages().size() * companions.size(), Image());
  job.run_stage("reading", pages.size(), [&](std::size_t i) {
    const std::string& companion = companions[i % companions.size()];
    pages[i] = read_page_file(atlas.pages()[i / companions.size()], manifest,
                              {&job.inputs, verify_checksums}, companion);
    if (pages[i] && atlas.files_premultiplied() && companion.empty())
      unpremultiply(pages[i]->pixels());
  });
  for (const Result<Image>& page : pages) {
    if (!page) page.error().write_to(job.log);
  }
  ASSET_CHECK(job.log.verdict());

  OutputSet outputs(folder / "", job);
  // No such file is written: the name only groups the frames of one atlas.
  const std::string source = to_utf8(whole_path(manifest).lexically_proximate(whole_path(folder)));
  outputs.set_owner(folder / concat("frames of ", crc32_of(bytes_of(source))));
  std::vector<Result<void>> written(files.size());
  job.run_stage("writing", written.size(), [&](std::size_t id) {
    const Frame& frame = *files[id].frame;
    Image pixels = restore_frame(frame, [&](std::uint32_t page) -> const Image& {
      return *pages[page * companions.size() + files[id].layer];
    });
    if (companions[files[id].layer] == normal_map_name)
      negate_normals(pixels, frame.flip_x, frame.flip_y);
    written[id] =
        outputs.add(folder / file_of(files[id]), encode_png(pixels, Effort::normal, job.workers),
                    {.pixel_crc32 = pixel_crc32(pixels)});
  });
  for (const Result<void>& result : written) ASSET_CHECK(result);
  ASSET_CHECK(outputs.commit());
  return atlas.frames().size();
}

}  // namespace asset
