#include "tisconv/report.hpp"

#include <fmt/core.h>

namespace asset::tisconv {

cli::Outcome outcome_of(const Converted& made) {
  cli::Outcome outcome{.summary = concat(to_utf8(made.output), ": ", made.kind),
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
  if (made.pages > 0) {
    line += concat(", ", count_of(static_cast<std::int64_t>(made.pages), "page"), " of up to ",
                   made.page_px, " px",
                   made.pages_grew ? " (the page size grew to hold the tiles)" : "");
  }
  line += concat(", ", made.bytes, " bytes, ",
                 made.psnr_db ? fmt::format("PSNR {:.2f} dB", *made.psnr_db) : "lossless");
  if (made.tile_px > infinity::cell_px && made.kind != "png") line += "; needs the Enhancer add-on";
  if (made.pages > 0 && !made.has_layout) line += "; no WED, so each tile stands alone";
  json.add("pages", made.pages).add("pageSize", made.page_px).add("bytes", made.bytes);
  json.add("psnr", made.psnr_db ? Json(*made.psnr_db) : Json::null());
  return outcome;
}

}  // namespace asset::tisconv
