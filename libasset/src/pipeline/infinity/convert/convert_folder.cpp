#include "pipeline/infinity/convert/convert_folder.hpp"

#include <asset/core/codes.hpp>

#include "core/try.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/convert/bam_folder.hpp"
#include "pipeline/infinity/convert/convert.hpp"
#include "pipeline/infinity/convert/mod_folder.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

/// Runs `work` as a part of the job, so that its failure stops no other file.
template <class Made, class Work>
void try_file(const fs::path& file, FolderResults<Made>& results, Job& job, const Work& work) {
  Job part(Job::PartOf{job});
  if (Result<Made> made = work(part)) {
    results.done.push_back(*std::move(made));
  } else {
    made.error().in_file(to_utf8(file)).write_to(part.log);
    results.failed.push_back(file);
  }
}

Result<Converted> commit_converted(const fs::path& input, const fs::path& output,
                                   const Conversion& conversion, PageSeries& series, Job& job) {
  OutputSet outputs(output, job);
  ASSET_TRY(Converted made, add_converted(input, conversion, {output, series, outputs, job}));
  ASSET_CHECK(outputs.commit());
  return made;
}

std::string lower_extension(const fs::path& path) { return lower_ascii(to_utf8(path.extension())); }

std::vector<FoundFile> files_to_convert(const ModFolder& mod, bool to_png) {
  using enum InfinityKind;
  std::vector<FoundFile> files = mod.files_of({tis, mos, bam});
  const std::vector<FoundFile> more = to_png          ? mod.lone_textures()
                                      : files.empty() ? mod.area_pictures()
                                                      : std::vector<FoundFile>();
  files.insert(files.end(), more.begin(), more.end());
  return files;
}

// An area's TIS and MOS have one name, so the picture of a MOS or BAM keeps that extension too.
fs::path target_of(const FoundFile& file, const fs::path& output, bool to_png) {
  fs::path target = output / path_from_utf8(file.relative);
  const std::string extension = lower_extension(target);
  if (to_png && (extension == ".mos" || extension == ".bam")) return target += ".png";
  if (to_png) return target.replace_extension(".png");
  if (extension != ".png") return target;
  if (lower_extension(target.stem()) == ".mos") return target.replace_extension();
  return sibling_like(target, to_utf8(target.stem()), ".tis");
}

Result<Converted> convert_area(const FoundFile& file, std::span<const FoundFile> all,
                               const ModFolder& mod, const fs::path& output, Conversion own,
                               const Destination& destination) {
  if (!own.write_wed) own.source = mod.options_for(file.path, own.source);
  for (const FoundFile& other : all) {
    if (other.path.parent_path() == file.path.parent_path())
      own.encoding.companions.insert(lower_ascii(to_utf8(other.path.stem())) + ".tis");
  }
  if (own.source.wed) own.wed_output = mod.place_of_copy(*own.source.wed, output);
  // A tileset without a WED is mostly a liquid's own.
  if (!own.source.wed && own.liquids) own.liquids = LiquidChoice::keep;
  ASSET_TRY(Converted made, add_converted(file.path, own, destination));
  if (own.source.wed && made.wed.empty())
    ASSET_CHECK(mod.add_copy(*own.source.wed, output, destination.outputs));
  ASSET_CHECK(destination.outputs.commit());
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
  const ModFolder mod(input, output, job);
  const std::vector<FoundFile> files = files_to_convert(mod, to_png);
  if (files.empty())
    return nothing_below(input, concat(".tis, .mos, .bam or ", to_png ? ".pvrz" : ".png", " file"));
  FolderResults<Converted> results;
  PageSeries series(conversion.numbering);
  for (const FoundFile& file : files) job.inputs.announce(file.path);
  for (const FoundFile& file : files) {
    const fs::path target = target_of(file, output, to_png);
    try_file(file.path, results, job, [&](Job& part) {
      if (lower_extension(file.path) == ".tis" || lower_extension(target) == ".tis") {
        OutputSet outputs(target, part);
        return convert_area(file, files, mod, output, conversion, {target, series, outputs, part});
      }
      Conversion own = conversion.without_tileset_flags();
      own.source = mod.page_options_for(file.path, own.source);
      return commit_converted(file.path, target, own, series, part);
    });
  }
  return results;
}

Result<FolderResults<Exported>> export_folder(const fs::path& input, const fs::path& output,
                                              const Conversion& conversion, std::int32_t piece_px,
                                              Job& job) {
  const ModFolder mod(input, output, job);
  const std::vector<FoundFile> files = mod.files_of({InfinityKind::tis, InfinityKind::bam});
  if (files.empty()) return nothing_below(input, ".tis or .bam file");
  FolderResults<Exported> results;
  for (const FoundFile& file : files) {
    const fs::path folder = (output / path_from_utf8(file.relative)).replace_extension();
    try_file(file.path, results, job, [&](Job& part) {
      if (lower_extension(file.path) == ".tis") {
        return export_tileset(file.path, folder, mod.options_for(file.path, conversion.source),
                              piece_px, conversion.encoding.effort, part);
      }
      Conversion own = conversion;
      own.source = mod.page_options_for(file.path, own.source);
      return export_bam(file.path, folder, own, part);
    });
  }
  return results;
}

Result<FolderResults<Converted>> renumber_pages(std::span<const fs::path> inputs,
                                                const fs::path& output,
                                                const Conversion& conversion, Job& job) {
  FolderResults<Converted> results;
  PageSeries series(conversion.numbering);
  std::map<std::string, fs::path> source_of;
  std::vector<std::pair<FoundFile, SourceOptions>> sources;
  const auto renumber = [&](const FoundFile& file, const SourceOptions& source) {
    try_file(file.path, results, job, [&](Job& part) -> Result<Converted> {
      if (const auto [other, is_new] = source_of.try_emplace(lower_ascii(file.relative), file.path);
          !is_new) {
        return Error(codes::name_taken, {}, concat(to_utf8(other->second), " has this name too"),
                     "renumber them into different folders");
      }
      Conversion own = conversion;
      own.source = source;
      own.keeps_kind = true;
      return commit_converted(file.path, output / path_from_utf8(file.relative), own, series, part);
    });
  };
  for (const fs::path& input : inputs) {
    if (!is_folder(input)) {
      const InfinityKind kind = infinity_kind_of(input);
      if (kind == InfinityKind::mos || kind == InfinityKind::bam) {
        sources.emplace_back(FoundFile{input, to_utf8(input.filename())}, conversion.source);
      } else {
        job.log.error(codes::wrong_kind, {to_utf8(input)}, "this is no MOS, BAM or folder",
                      "use `tisconv rename` for a tileset");
        results.failed.push_back(input);
      }
      continue;
    }
    const ModFolder mod(input, output, job);
    std::vector<FoundFile> files = mod.files_of({InfinityKind::mos, InfinityKind::bam});
    std::erase_if(files, [](const FoundFile& file) { return !is_paged_mos_or_bam(file.path); });
    if (files.empty()) nothing_below(input, "MOS V2 or BAM V2").write_to(job.log);
    for (const FoundFile& file : files)
      sources.emplace_back(file, mod.page_options_for(file.path, conversion.source));
  }
  for (const auto& [file, source] : sources) job.inputs.announce(file.path);
  for (const auto& [file, source] : sources) renumber(file, source);
  return results;
}

}  // namespace asset
