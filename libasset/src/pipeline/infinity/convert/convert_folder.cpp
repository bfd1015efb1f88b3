#include "pipeline/infinity/convert/convert_folder.hpp"

#include <asset/core/codes.hpp>

#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/convert/bam_folder.hpp"
#include "pipeline/infinity/convert/convert.hpp"
#include "pipeline/infinity/convert/export_manifest.hpp"
#include "pipeline/infinity/convert/folder_weds.hpp"
#include "pipeline/infinity/convert/mod_folder.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

/// The outputs of many files. One that fails stops no other, and all others are committed together.
template <class Made>
class Batch {
 public:
  Batch(const fs::path& folder, Job& job)
      : job_(job), writer_(Job::PartOf{job}), outputs_(folder / "", writer_) {}

  template <class Work>
  void try_file(const fs::path& file, const Work& work) {
    if (outputs_.is_cancelled()) return;
    job_.inputs.excuse(file);
    Job part(Job::PartOf{job_});
    const OutputSet::Savepoint before = outputs_.savepoint();
    Result<Made> made = work(outputs_, part);
    if (made && part.log.verdict()) return results_.done.push_back(*std::move(made));
    if (!made) made.error().in_file(to_utf8(file)).write_to(part.log);
    outputs_.roll_back(before);
    results_.failed.push_back(file);
  }

  /// For what follows the files. If this fails, the caller must not commit.
  template <class Work>
  Result<void> finish(const Work& work) {
    if (outputs_.is_cancelled()) return {};
    Job part(Job::PartOf{job_});
    static_cast<void>(outputs_.savepoint());
    return work(results_, outputs_, part);
  }

  Result<FolderResults<Made>> commit() {
    ASSET_CHECK(outputs_.commit());
    return std::move(results_);
  }

 private:
  Job& job_;
  Job writer_;  // Its log knows nothing of the files that failed.
  OutputSet outputs_;
  FolderResults<Made> results_;
};

std::string lower_extension(const fs::path& path) { return lower_ascii(to_utf8(path.extension())); }

bool is_tileset_name(const fs::path& path) {
  return lower_extension(unpacked_path(path)) == ".tis";
}

std::vector<FoundFile> files_to_convert(const ModFolder& mod, const Conversion& conversion,
                                        bool to_png) {
  using enum InfinityKind;
  std::vector<FoundFile> files = mod.files_of({tis, mos, bam});
  mod.drop_twins(files, conversion.kind == infinity::TisKind::palette ||
                            conversion.target == TargetGame::classic);
  const std::vector<FoundFile> more = to_png          ? mod.lone_textures()
                                      : files.empty() ? mod.area_pictures()
                                                      : std::vector<FoundFile>();
  files.insert(files.end(), more.begin(), more.end());
  return files;
}

// An area's TIS and MOS have one name, so the picture of a MOS or BAM keeps that extension too.
fs::path target_of(const FoundFile& file, const fs::path& output, bool to_png) {
  fs::path target = unpacked_path(output / path_from_utf8(file.relative));
  const std::string extension = lower_extension(target);
  if (to_png && (extension == ".mos" || extension == ".bam")) return target += ".png";
  if (to_png) return target.replace_extension(".png");
  if (extension != ".png") return target;
  if (lower_extension(target.stem()) == ".mos") return target.replace_extension();
  return sibling_like(target, to_utf8(target.stem()), ".tis");
}

Result<Converted> convert_area(const FoundFile& file, const ModFolder& mod, FolderWeds& weds,
                               Conversion own, const Destination& destination) {
  if (!own.write_wed) {
    ASSET_TRY(own.source, mod.options_for(file, own.source));
  }
  own.is_part_of_folder = true;
  own.encoding.may_keep_pages = true;
  weds.note_tileset(destination.path, own.source);
  // The Enhanced Editions load palette tiles too, and liquids often have names of eight letters.
  const bool stays_palette = own.target == TargetGame::ee && !own.kind &&
                             is_tileset_name(destination.path) &&
                             !check_paged_name(destination.path);
  if (stays_palette) own.kind = infinity::TisKind::palette;
  ASSET_TRY(Converted made, add_converted(file.path, own, destination));
  made.name_forbids_pages = stays_palette;
  return made;
}

Error nothing_below(const fs::path& folder, std::string_view wanted) {
  return {codes::nothing_to_convert,
          {to_utf8(folder)},
          concat("there is no ", wanted, " below this folder")};
}

}  // namespace

Result<FolderResults<Converted>> convert_folder(const fs::path& input, const fs::path& output,
                                                const Conversion& conversion, bool to_png,
                                                Job& job) {
  Batch<Converted> batch(output, job);
  const ModFolder mod(input, output, job);
  const std::vector<FoundFile> files = files_to_convert(mod, conversion, to_png);
  if (files.empty())
    return nothing_below(input, concat(".tis, .mos, .bam or ", to_png ? ".pvrz" : ".png", " file"));
  if (conversion.write_wed && std::ranges::any_of(files, is_tileset_name, &FoundFile::path)) {
    return Error(codes::usage, {to_utf8(input)},
                 "--write-wed applies only to pictures, and this folder has tilesets",
                 "leave it out");
  }
  PageSeries series(conversion.numbering);
  FolderWeds weds(mod, output);
  for (const FoundFile& file : files) {
    const fs::path target = target_of(file, output, to_png);
    batch.try_file(file.path, [&](OutputSet& outputs, Job& part) -> Result<Converted> {
      const Destination destination{target, series, outputs, part};
      if (is_tileset_name(file.path) || is_tileset_name(target))
        return convert_area(file, mod, weds, conversion, destination);
      Conversion own = conversion.without_tileset_flags();
      ASSET_TRY(own.source, mod.page_options_for(file, own.source));
      return add_converted(file.path, own, destination);
    });
  }
  ASSET_CHECK(batch.finish([&](auto& results, OutputSet& outputs, Job& part) -> Result<void> {
    ASSET_TRY(results.weds, weds.add_all(results.done, outputs, part));
    for (const FoundFile& file : to_png ? std::vector<FoundFile>() : mod.portable_graphics()) {
      ASSET_CHECK(mod.add_copy(file.path, output, outputs));
      results.copied.push_back(mod.place_of_copy(file.path, output));
    }
    return {};
  }));
  return batch.commit();
}

Result<Exported> export_file(const fs::path& input, const fs::path& folder,
                             const Conversion& conversion, std::int32_t piece_px, Job& job) {
  const bool is_bam = infinity_kind_of(input) == InfinityKind::bam;
  OutputSet outputs(folder / (is_bam ? bam_manifest_name : export_manifest_name), job);
  ASSET_TRY(Exported made, is_bam ? export_bam(input, folder, conversion, outputs, job)
                                  : export_tileset(input, folder, conversion.source, piece_px,
                                                   conversion.encoding.effort, outputs, job));
  ASSET_CHECK(outputs.commit());
  return made;
}

Result<FolderResults<Exported>> export_folder(const fs::path& input, const fs::path& output,
                                              const Conversion& conversion, std::int32_t piece_px,
                                              Job& job) {
  const ModFolder mod(input, output, job);
  std::vector<FoundFile> files = mod.files_of({InfinityKind::tis, InfinityKind::bam});
  mod.drop_twins(files, false);
  if (files.empty()) return nothing_below(input, ".tis or .bam file");
  Batch<Exported> batch(output, job);
  for (const FoundFile& file : files) {
    const fs::path folder = (output / path_from_utf8(file.relative)).replace_extension();
    batch.try_file(file.path, [&](OutputSet& outputs, Job& part) -> Result<Exported> {
      if (is_tileset_name(file.path)) {
        ASSET_TRY(const SourceOptions source, mod.options_for(file, conversion.source));
        return export_tileset(file.path, folder, source, piece_px, conversion.encoding.effort,
                              outputs, part);
      }
      Conversion own = conversion;
      ASSET_TRY(own.source, mod.page_options_for(file, own.source));
      return export_bam(file.path, folder, own, outputs, part);
    });
  }
  return batch.commit();
}

Result<FolderResults<Converted>> renumber_pages(std::span<const fs::path> inputs,
                                                const fs::path& output,
                                                const Conversion& conversion, Job& job) {
  Batch<Converted> batch(output, job);
  PageSeries series(conversion.numbering);
  std::map<std::string, fs::path> source_of;
  const auto renumber = [&](const FoundFile& file, const Result<SourceOptions>& source) {
    batch.try_file(file.path, [&](OutputSet& outputs, Job& part) -> Result<Converted> {
      const InfinityKind kind = infinity_kind_of(file.path);
      if (kind != InfinityKind::mos && kind != InfinityKind::bam) {
        return Error(codes::wrong_kind, {}, "this is no MOS, BAM or folder",
                     "use `tisconv rename` for a tileset");
      }
      if (const auto [other, is_new] = source_of.try_emplace(lower_ascii(file.relative), file.path);
          !is_new) {
        return Error(codes::name_taken, {}, concat(to_utf8(other->second), " has this name too"),
                     "renumber them into different folders");
      }
      Conversion own = conversion;
      if (!source) return source.error();
      own.source = *source;
      own.keeps_kind = true;
      const fs::path target = output / path_from_utf8(file.relative);
      return add_converted(file.path, own, {target, series, outputs, part});
    });
  };
  for (const fs::path& input : inputs) {
    if (!is_folder(input)) {
      renumber({input, to_utf8(input.filename())}, SourceOptions(conversion.source));
      continue;
    }
    const ModFolder mod(input, output, job);
    std::vector<FoundFile> files = mod.files_of({InfinityKind::mos, InfinityKind::bam});
    std::erase_if(files, [](const FoundFile& file) { return !is_paged_mos_or_bam(file.path); });
    if (files.empty()) nothing_below(input, "MOS V2 or BAM V2").write_to(job.log);
    for (const FoundFile& file : files)
      renumber(file, mod.page_options_for(file, conversion.source));
  }
  return batch.commit();
}

}  // namespace asset
