// An Infinity Engine BAM V1, which every one of those games loads.

#include "core/text.hpp"
#include "pipeline/infinity/mos_bam/bam_from_atlas.hpp"
#include "pipeline/infinity/mos_bam/codes.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/export/export_source.hpp"

namespace asset {

ExportedFiles export_bam_v1(const ExportSource& source, Job& job) {
  constexpr std::string_view other_kinds = "make a BAM V2 with tisconv convert and --to pvrz";
  const std::string name = source.stem + ".bam";
  const std::filesystem::path path = source.folder / path_from_utf8(name);
  // The writer's remedies name the flags of tisconv.
  DiagnosticList writer_log;
  Job writer(writer_log, job.progress, {job.workers.threads()});
  PageSeries no_pages;
  const Result<Converted> made =
      add_bam_from_atlas(source.atlas, source.pixels_of, bam_frames_per_second, {},
                         {path, no_pages, source.outputs, writer});
  for (Diagnostic diagnostic : writer_log.items()) {
    if (diagnostic.code == codes::partial_alpha_lost) diagnostic.remedy = other_kinds;
    job.log.write(std::move(diagnostic));
  }
  if (!made) {
    made.error().in_file(to_utf8(path)).write_to(job.log);
  } else if (made->loss.psnr_db) {
    job.log.warning(codes::not_carried, {to_utf8(path)},
                    "the bam export has one palette, and cannot carry all the colours",
                    std::string(other_kinds));
  }
  return {{name, std::nullopt}};
}

}  // namespace asset
