#include "pipeline/infinity/convert/bam_folder.hpp"

#include <fmt/format.h>

#include <asset/core/codes.hpp>

#include "core/file_log.hpp"
#include "core/json.hpp"
#include "core/try.hpp"
#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/infinity/convert/export_folder.hpp"
#include "pipeline/infinity/convert/loss.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/picture/png/png_encode.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view original_name = "original.bam";

std::string frame_file_name(std::size_t number) { return fmt::format("frame-{:03}.png", number); }

std::string format_bam_manifest(const Bam& bam) {
  std::vector<Json> frames, cycles;
  for (const BamFrame& frame : bam.frames) {
    JsonObject entry;
    if (frame.size.area() > 0) entry.add("file", frame_file_name(frames.size()));
    if (frame.size.area() == 0) entry.add("size", frame.size);
    frames.push_back(entry.add("center", frame.center));
  }
  for (const BamCycle& cycle : bam.cycles) {
    std::vector<Json> entries;
    for (const auto& frame : cycle) entries.push_back(frame ? Json(*frame) : Json::null());
    cycles.push_back(Json::list(entries));
  }
  JsonObject root;
  root.add("format", "libasset.bam").add("version", 1);
  root.add_line("storage", storage_names[static_cast<std::size_t>(bam.file.storage)], 1);
  if (bam.file.storage != Storage::pvrz) root.add("original", original_name);
  root.add_line("frames", Json::list_by_line(frames, 2), 1);
  return Json(root.add_line("cycles", Json::list_by_line(cycles, 2), 1)).text() + '\n';
}

std::optional<fs::path> file_named_by(JsonValue value, const fs::path& folder) {
  const auto name = value.string();
  if (!name) return std::nullopt;
  if (stays_in_folder(*name)) return folder / path_from_utf8(*name);
  value.report(codes::unsafe_path, in_quotes(*name) + " leads out of the folder");
  return std::nullopt;
}

Result<std::vector<PlainFrame>> read_listed_frames(JsonValue list, const fs::path& folder,
                                                   Job& job) {
  std::vector<PlainFrame> frames;
  std::int64_t pixels = 0;
  for (const JsonValue entry : list.items()) {
    PlainFrame& frame = frames.emplace_back();
    if (!entry.expect_object()) continue;
    entry.refuse_unknown_keys({"file", "size", "center"});
    if (const auto center = entry["center"].tuple<std::int32_t, 2>(INT16_MIN, INT16_MAX))
      frame.center = {(*center)[0], (*center)[1]};
    if (!entry["file"] && entry["size"]) {
      const auto [width, height] =
          entry["size"].tuple<std::int32_t, 2>(0, UINT16_MAX).value_or(std::array{0, 0});
      ASSET_CHECK(check_bam_pixels(pixels + Size{width, height}.area()));
      frame.pixels = Image({width, height});
    } else if (const auto file = file_named_by(entry.require("file"), folder)) {
      Result<Image> picture = parse_file(job.inputs, *file, decode_image);
      if (!picture) picture.error().write_to(job.log);
      if (picture) frame.pixels = *std::move(picture);
    }
    pixels += frame.pixels.size().area();
    ASSET_CHECK(check_bam_pixels(pixels));
  }
  return frames;
}

std::vector<BamCycle> read_listed_cycles(JsonValue list, std::size_t frame_count) {
  std::vector<BamCycle> cycles;
  for (const JsonValue entries : list.items()) {
    BamCycle& cycle = cycles.emplace_back();
    for (const JsonValue entry : entries.items()) {
      auto& frame = cycle.emplace_back();
      if (entry.kind() != JsonKind::null) frame = entry.integer<std::uint32_t>(0, UINT32_MAX);
      if (frame && *frame >= frame_count)
        entry.report_expected(concat("the number of one of the ", frame_count, " frames, from 0"));
    }
  }
  return cycles;
}

}  // namespace

Result<Exported> export_bam(const fs::path& path, const fs::path& folder,
                            const Conversion& conversion, OutputSet& outputs, Job& job) {
  ASSET_TRY(const Bam bam, parse_file(job.inputs, path, parse_bam, &job.log));
  ASSET_TRY(const SourcePages pages,
            SourcePages::load(bam.file, path, conversion.source.for_loader(job)));
  const PlainBam plain = plain_bam_of(bam, pages);
  std::vector<std::pair<std::string, Bytes>> files(plain.frames.size());
  job.run_stage("writing frames", files.size(), [&](std::size_t i) {
    const Image& pixels = plain.frames[i].pixels;
    if (pixels.size().area() > 0)
      files[i] = {frame_file_name(i), encode_png(pixels, conversion.encoding.effort, job.workers)};
  });
  std::erase_if(files, [](const auto& file) { return file.first.empty(); });
  Exported made{.manifest = folder / bam_manifest_name, .pictures = files.size()};
  made.frames = bam.frames.size();
  made.cycles = bam.cycles.size();
  if (bam.file.storage != Storage::pvrz)
    files.emplace_back(original_name, format_container(bam.file, Effort::normal));
  files.emplace_back(bam_manifest_name, ByteWriter().text(format_bam_manifest(bam)).take());
  outputs.set_owner(made.manifest);
  for (const auto& [name, bytes] : files) {
    ASSET_CHECK(outputs.add(folder / name, bytes));
    made.bytes += bytes.size();
  }
  return made;
}

Result<Converted> import_bam(const fs::path& folder, const fs::path& path,
                             const Conversion& conversion, Job& job) {
  const fs::path manifest = folder / bam_manifest_name;
  account_for_export_folder(manifest, job);
  job.inputs.excuse(folder / original_name);
  ASSET_TRY(const Bytes text, job.inputs.read(manifest));
  ASSET_TRY(const JsonDocument document, parse_json(text, to_utf8(manifest), JsonSyntax::typed));
  const JsonValue root(document, job.log);
  if (!expect_format(root, "bam", 1, JsonSyntax::typed)) return job.log.verdict().error();
  root.refuse_unknown_keys(
      {"$schema", "format", "version", "storage", "original", "frames", "cycles"});
  std::optional<Storage> exported;
  if (const auto storage = root["storage"].choice(storage_names))
    exported = static_cast<Storage>(*storage);
  MosBamEncoding encoding = conversion.bam_encoding(exported);
  if (const auto original = file_named_by(root["original"], folder);
      original && encoding.palette_from.empty())
    encoding.palette_from = *original;
  auto frames = read_listed_frames(root.require("frames"), folder, job);
  if (!frames) return frames.error().in_file(to_utf8(manifest));
  PlainBam bam{*std::move(frames), {}};
  bam.cycles = read_listed_cycles(root.require("cycles"), bam.frames.size());
  ASSET_CHECK(job.log.verdict());

  PageSeries series(conversion.numbering);
  OutputSet outputs(path, job);
  outputs.presume(path, Provenance::unverified);
  Result<Converted> made = add_bam(bam, encoding, {path, series, outputs, job});
  if (!made) return made.error().in_file(to_utf8(manifest));
  complete_loss(made->loss, folder, job);
  ASSET_CHECK(outputs.commit());
  return made;
}

}  // namespace asset
