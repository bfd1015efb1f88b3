#include "core/try.hpp"
#include "pipeline/job/values.hpp"
#include "pipeline/tileset/export_tileset.hpp"
#include "tisconv/commands.hpp"
#include "tisconv/options.hpp"

namespace asset::tisconv {
namespace {

Result<cli::Outcome> run_export(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Conversion conversion, read_conversion(arguments));
  ASSET_TRY(const std::int64_t piece_px, arguments.integer("--piece", 0, 1 << 16, 2048));
  ASSET_TRY(const Exported made,
            export_tileset(arguments.path("TIS"), arguments.path("--output"), conversion.source,
                           static_cast<std::int32_t>(piece_px), conversion.encoding.effort, job));
  return cli::Outcome{
      .summary =
          concat(to_utf8(made.manifest), ": ", count_of(made.tiles, "tile"), " of ", made.tile_px,
                 " px in ", count_of(static_cast<std::int64_t>(made.pictures), "picture"), ", ",
                 made.bytes, " bytes"),
      .json = JsonObject()
                  .add("manifest", to_utf8(made.manifest))
                  .add("tiles", made.tiles)
                  .add("tileSize", made.tile_px)
                  .add("pictures", made.pictures)
                  .add("bytes", made.bytes),
      .main_output = made.manifest};
}

}  // namespace

cli::Command export_command() {
  return {
      "export",
      "Write every tile into pictures to paint or upscale",
      {{"TIS", "A tileset of either kind"}},
      with_flags({{"-o,--output", "DIR", "Gets the pictures and tileset.json", true},
                  {"--piece", "N", "The longest side of a picture (default 2048); 0 for whole"}},
                 {"--wed", "--columns", "--no-wed", "--quality", "--pages-in", "--assume-tile-size",
                  "--lenient", "--loose-key"}),
      {"tisconv export AR0100.TIS -o pictures", "tisconv export AR0100.TIS -o paint --piece 0"},
      run_export};
}

}  // namespace asset::tisconv
