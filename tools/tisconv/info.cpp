#include <algorithm>
#include "core/file_kind.hpp"
#include "core/file_log.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "infinity/area_survey.hpp"
#include "infinity/fields.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/base/job/passed_over.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/mos_bam/mos.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"
#include "pipeline/infinity/unpack/any_format.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "tisconv/commands.hpp"
#include "tisconv/options.hpp"
#include "tisconv/report.hpp"

namespace asset::tisconv {
namespace {

namespace fs = std::filesystem;

// Only when the WED and every page can be read; `check` says why they cannot.
std::optional<infinity::LiquidStyle> liquid_style(const infinity::Tis& tis, const fs::path& path,
                                                  const SourceOptions& options, Job& job) {
  DiagnosticList ignored;
  Job quiet(ignored, job.progress);
  const auto wed = read_wed_for(path, options, quiet);
  if (!wed || !*wed) return std::nullopt;
  const auto tileset = infinity::load_pages(tis, path, options.for_loader(quiet));
  if (!tileset) return std::nullopt;
  return infinity::liquid_style_of((*wed)->wed, *tileset);
}

void note_packing(const fs::path& path, cli::Outcome& outcome) {
  const std::string_view format = packed_format_of(bytes_of(head_of(path, 8)));
  if (format.empty()) return;
  outcome.listing += concat(", packed as ", format);
  outcome.json.add("packed", format);
}

Result<cli::Outcome> describe_tis(const fs::path& path, const SourceOptions& options, Job& job) {
  ASSET_TRY(const infinity::Tis tis, read_tis(path, job, &job.log));
  const auto pages = std::ssize(pages_named_by(tis));
  const auto black = std::count_if(tis.records.begin(), tis.records.end(), [](const auto& record) {
    return record.page == infinity::TileRecord::black;
  });
  cli::Outcome outcome{
      .listing =
          concat(to_string(tis.kind), " tileset", tis.has_header ? "" : " without a header", ", ",
                 count_of(tis.tile_count, "tile"), " of ", tis.tile_size.side_px, " px (scale ",
                 tis.tile_size.scale(), ", by the ", to_string(tis.tile_size.from), ")")};
  outcome.json.add("kind", to_string(tis.kind))
      .add("tiles", tis.tile_count)
      .add("tileSize", tis.tile_size.side_px)
      .add("scale", tis.tile_size.scale())
      .add("tileSizeFrom", to_string(tis.tile_size.from))
      .add("header", tis.has_header);
  note_packing(path, outcome);
  if (tis.kind == infinity::TisKind::pvrz) {
    outcome.listing += concat(", ", count_of(pages, "page"), ", ", count_of(black, "black tile"));
    outcome.json.add("pages", pages).add("blackTiles", black);
  }
  if (const auto style = liquid_style(tis, path, options, job)) {
    outcome.listing += concat(", liquids: ", to_string(*style));
    outcome.json.add("liquids", to_string(*style));
  }
  return outcome;
}

Result<cli::Outcome> describe_pvrz(const fs::path& path, Job& job) {
  ASSET_TRY(const infinity::Pvrz page, parse_file(job.inputs, path, parse_any_pvrz));
  const std::string_view format = is_etc_page(page) ? "etc" : to_string(page.format);
  return cli::Outcome{.listing = concat(format, " texture of ", page.size, " px"),
                      .json = JsonObject()
                                  .add("kind", "texture")
                                  .add("texture", format)
                                  .add("width", page.size.width)
                                  .add("height", page.size.height)};
}

Result<cli::Outcome> describe_wed(const fs::path& path, Job& job) {
  ASSET_TRY(const infinity::Wed wed, parse_file(job.inputs, path, infinity::parse_wed, &job.log));
  cli::Outcome outcome{.listing =
                           concat("layout of ", wed.base().size, " cells on ", wed.base().tileset,
                                  ", ", count_of(std::ssize(wed.doors), "door"), ", ",
                                  count_of(std::ssize(wed.walls), "wall"))};
  std::vector<Json> liquids, doors;
  for (const infinity::WedOverlay& overlay : std::span(wed.overlays).subspan(1)) {
    if (overlay.cells.empty()) continue;
    outcome.listing += ", overlay " + overlay.tileset;
    liquids.emplace_back(overlay.tileset);
  }
  for (const infinity::WedDoor& door : wed.doors) doors.emplace_back(door.name);
  outcome.json.add("kind", "wed")
      .add("columns", wed.base().size.width)
      .add("rows", wed.base().size.height)
      .add("tileset", wed.base().tileset)
      .add("overlays", Json::list(liquids))
      .add("doors", Json::list(doors))
      .add("walls", wed.walls.size());
  return outcome;
}

cli::Outcome describe_container(const Container& file) {
  return {.listing = file.format(),
          .json = JsonObject().add("kind", lower_ascii(file.family)).add("format", file.format())};
}

std::string describe_pages_of(const Container& file, JsonObject& json) {
  const std::set<std::uint32_t> pages = file.pages();
  return describe_mos_pages(std::vector(pages.begin(), pages.end()), json);
}

Result<cli::Outcome> describe_mos(const fs::path& path, Job& job) {
  ASSET_TRY(const Mos mos, parse_file(job.inputs, path, parse_mos));
  cli::Outcome outcome = describe_container(mos.file);
  outcome.json.add("width", mos.size.width).add("height", mos.size.height);
  outcome.listing += concat(", ", mos.size, " px", describe_pages_of(mos.file, outcome.json));
  note_packing(path, outcome);
  return outcome;
}

Result<cli::Outcome> describe_bam(const fs::path& path, Job& job) {
  ASSET_TRY(const Bam bam, parse_file(job.inputs, path, parse_bam, &job.log));
  cli::Outcome outcome = describe_container(bam.file);
  outcome.listing += describe_frames(bam.frames.size(), bam.cycles.size(), outcome.json);
  const auto empty = std::count(bam.cycles.begin(), bam.cycles.end(), BamCycle());
  Size most;
  for (const BamFrame& frame : bam.frames)
    most = {std::max(most.width, frame.size.width), std::max(most.height, frame.size.height)};
  outcome.json.add("emptyCycles", empty).add("width", most.width).add("height", most.height);
  outcome.listing += concat(empty > 0 ? concat(" (", empty, " empty)") : "", ", up to ", most,
                            " px", describe_pages_of(bam.file, outcome.json));
  return outcome;
}

cli::Outcome describe_picture(std::string_view kind, std::string_view noun, Size size) {
  return {
      .listing = concat(noun, ", ", size, " px"),
      .json = JsonObject().add("kind", kind).add("width", size.width).add("height", size.height)};
}

// The graphics that every game loads in the same form, so that there is nothing to convert.
Result<cli::Outcome> describe_other(const fs::path& path, const Bytes& bytes) {
  if (infinity::has_signature(bytes, "PLT V1  ")) {
    ASSET_TRY(ByteReader header, infinity::table_at(bytes, "the header", 16, 2, 4));
    const auto width = header.little<std::uint32_t>();
    ASSET_TRY(const Size size, checked_image_size(width, header.little<std::uint32_t>()));
    return describe_picture("plt", "PLT paper doll", size);
  }
  const std::string_view noun = area_bitmap_noun(path, [&](const std::string& area) {
    return find_in_any_case(path.parent_path() / path_from_utf8(area + ".wed")).has_value() ||
           find_in_any_case(path.parent_path() / path_from_utf8(area + "sr.bmp")).has_value();
  });
  if (noun.empty()) return wrong_kind_error(bytes, "a file of the Infinity Engine");
  ASSET_TRY(const Image bitmap, decode_image(bytes));
  return describe_picture("bitmap", noun, bitmap.size());
}

Result<cli::Outcome> describe(const fs::path& path, const SourceOptions& options, Job& job) {
  switch (infinity_kind_of(path)) {
    case InfinityKind::tis: return describe_tis(path, options, job);
    case InfinityKind::pvrz: return describe_pvrz(path, job);
    case InfinityKind::wed: return describe_wed(path, job);
    case InfinityKind::mos: return describe_mos(path, job);
    case InfinityKind::bam: return describe_bam(path, job);
    default: break;
  }
  ASSET_TRY(const Bytes bytes, job.inputs.read(path));
  Result<cli::Outcome> outcome = describe_other(path, bytes);
  if (!outcome) return outcome.error().in_file(to_utf8(path));
  return outcome;
}

Result<cli::Outcome> run_info(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Conversion conversion, read_conversion(arguments));
  ASSET_TRY(cli::Outcome outcome, describe(arguments.path("FILE"), conversion.source, job));
  outcome.listing = printable(concat(arguments.text("FILE"), ": ", outcome.listing)) + '\n';
  return outcome;
}

}  // namespace

cli::Command info_command() {
  return {"info",
          "Say what a file is, and what decided its tile size",
          {{"FILE", "A TIS, PVRZ, WED, MOS or BAM, packed or not; a PLT, or an area's BMP"}},
          with_flags({}, {"--wed", "--pages-in"}),
          {"tisconv info AR0100.TIS --json"},
          run_info};
}

}  // namespace asset::tisconv
