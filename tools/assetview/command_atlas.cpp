#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/try.hpp"
#include "preview/pictures/atlas_picture.hpp"
#include "preview/pictures/loss_picture.hpp"
#include "preview/web/atlas_html.hpp"

namespace asset::view {
namespace {

Result<cli::Outcome> run_atlas(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Output output, read_output(arguments, AlsoWrites::web_pages, Zoom::whole));
  if (!output.still) {
    for (const char* flag : {"--zoom", "--background", "--loss"}) {
      ASSET_CHECK(refuse_flag(arguments, flag, "to a web page, which has its own controls"));
    }
  }
  const std::filesystem::path path = arguments.path("ATLAS");
  if (arguments.has("--loss")) {
    return write_view(
        output,
        render_loss(path, arguments.text("--loss"), read_load_options(arguments, job), output, job),
        job);
  }
  ASSET_TRY(LoadedAtlas loaded, load_atlas(path, read_load_options(arguments, job)));
  return write_view(output,
                    output.still ? render_atlas(std::move(loaded), output, job)
                                 : render_web_page(std::move(loaded), path, job),
                    job);
}

}  // namespace

cli::Command atlas_command() {
  return {
      "atlas",
      "Draw the pages with outlines, or write a web page that plays every clip",
      {cli::built_file("ATLAS", "A *.atlas.json file")},
      with_sprite_flags(
          {{"-o,--output", "FILE", ".png, .jpg, .bmp or .tga; or .html for a web page", true},
           {"--loss", "FORMAT", "Show where the pages of that format differ from those of png"}}),
      {"assetview atlas hero.atlas.json -o hero.html",
       "assetview atlas hero.atlas.json -o pages.png --zoom 2 --background 20242e",
       "assetview atlas hero.atlas.json --loss bc7 -o loss.png"},
      run_atlas};
}

}  // namespace asset::view
