#include "tisconv/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace asset::tisconv {
namespace {

// Empty when nothing was lost.
std::string describe_loss(const Converted& made) {
  std::vector<std::string> parts;
  if (made.loss.psnr_db) parts.push_back(fmt::format("PSNR {:.2f} dB", *made.loss.psnr_db));
  if (made.loss.alpha_changed) parts.emplace_back("alpha changed");
  if (made.loss.resized) parts.emplace_back("resized");
  if (made.loss.source_damaged) parts.emplace_back("from a damaged source");
  if (made.loss.came_out_empty) parts.emplace_back("empty");
  if (parts.empty() && (made.loss.pixels_only || !made.liquids.empty()))
    return "no loss in encoding";
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

std::string describe_frames(std::size_t frames, std::size_t cycles, JsonObject& json) {
  json.add("frames", frames).add("cycles", cycles);
  return concat(", ", count_of(static_cast<std::int64_t>(frames), "frame"), " in ",
                count_of(static_cast<std::int64_t>(cycles), "cycle"));
}

std::string describe_mos_pages(std::span<const std::uint32_t> pages, JsonObject& json) {
  json.add("pageNumbers", Json::list({pages.begin(), pages.end()}));
  return pages.empty() ? "" : ", on " + list_of("MOS page", pages);
}

cli::Outcome outcome_of_conversion(const FolderResults<Converted>& results,
                                   const std::filesystem::path& output) {
  cli::Outcome outcome = outcome_of(results, "converted", output);
  const auto count_kind = [&](std::string_view kind) {
    return std::ranges::count(results.done, kind, &Converted::kind);
  };
  const auto tilesets =
      std::ranges::count_if(results.done, [](const Converted& made) { return made.tiles > 0; });
  outcome.summary +=
      concat(": ", count_of(tilesets, "tileset"), ", ", count_kind("mos"), " MOS, ",
             count_kind("bam"), " BAM; with ", count_of(std::ssize(results.weds), "WED"));
  if (!results.copied.empty()) {
    outcome.summary +=
        concat(" and ", count_of(std::ssize(results.copied), "unchanged BMP or PLT file"));
  }
  const auto list_of_paths = [](std::span<const std::filesystem::path> paths) {
    std::vector<Json> names;
    for (const std::filesystem::path& path : paths) names.emplace_back(to_utf8(path));
    return Json::list(names);
  };
  outcome.json.add("weds", list_of_paths(results.weds))
      .add("copied", list_of_paths(results.copied));
  return outcome;
}

cli::Outcome outcome_of(const Exported& made) {
  cli::Outcome outcome{
      .summary = concat(to_utf8(made.manifest), ": ",
                        count_of(static_cast<std::int64_t>(made.pictures), "picture")),
      .main_output = made.manifest};
  outcome.json.add("manifest", to_utf8(made.manifest));
  if (made.tiles > 0) {
    outcome.summary += concat(", ", count_of(made.tiles, "tile"), " of ", made.tile_px, " px");
    outcome.json.add("tiles", made.tiles).add("tileSize", made.tile_px);
  } else {
    outcome.summary += describe_frames(made.frames, made.cycles, outcome.json);
  }
  outcome.summary += concat(", ", made.bytes, " bytes");
  outcome.json.add("pictures", made.pictures).add("bytes", made.bytes);
  return outcome;
}

cli::Outcome outcome_of(const Converted& made) {
  cli::Outcome outcome{
      .summary = concat(to_utf8(made.output), ": ", made.format.empty() ? made.kind : made.format),
      .main_output = made.output};
  std::string& line = outcome.summary;
  JsonObject& json = outcome.json;
  json.add("output", to_utf8(made.output)).add("kind", made.kind);
  if (made.picture.area() > 0) {
    line += concat(", ", made.picture, " px");
    json.add("width", made.picture.width).add("height", made.picture.height);
  }
  if (made.tiles > 0) {
    line += concat(", ", count_of(made.tiles, "tile"), " of ", made.tile_px, " px");
    json.add("tiles", made.tiles).add("tileSize", made.tile_px);
  }
  if (made.extra_tiles > 0) {
    line +=
        concat(" (", made.extra_tiles, " of them in ", to_utf8(made.output.stem()), "-extra.png)");
    json.add("extraTiles", made.extra_tiles);
  }
  if (made.kind == "bam") line += describe_frames(made.frames, made.cycles, json);
  if (!made.format.empty()) {
    json.add("format", made.format);
    line += describe_mos_pages(made.page_numbers, json);
  }
  if (made.page_px > 0) {
    line += concat(", ", count_of(static_cast<std::int64_t>(made.pages), "page"), " of up to ",
                   made.page_px, " px",
                   made.pages_grew ? " (the page size grew to hold the tiles)" : "");
  }
  const std::string loss = describe_loss(made);
  line += concat(", ", made.bytes, " bytes, ", loss.empty() ? "lossless" : loss);
  if (made.tile_px > infinity::cell_px && made.kind != "png") line += "; needs the Enhancer add-on";
  if (made.page_px > 0 && !made.has_layout) line += "; no WED, so each tile stands alone";
  if (!made.liquids.empty()) {
    line += concat("; liquids from ", made.liquids_from, " to ", made.liquids);
    json.add("liquidsFrom", made.liquids_from).add("liquids", made.liquids);
  }
  if (!made.wed.empty()) {
    line += concat("; it needs the new ", to_utf8(made.wed));
    json.add("wed", to_utf8(made.wed));
  }
  if (made.name_forbids_pages) line += "; its name is too long for pages, so it has palettes";
  if (made.changed_pictures) {
    if (made.changed_pictures == 0U) line += "; no picture changed";
    json.add("changedPictures", *made.changed_pictures);
  }
  json.add("pages", made.pages).add("pageSize", made.page_px).add("bytes", made.bytes);
  json.add("psnr", made.loss.psnr_db ? Json(*made.loss.psnr_db) : Json::null());
  json.add("lossless", loss.empty());
  return outcome;
}

}  // namespace asset::tisconv
