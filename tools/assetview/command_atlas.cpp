#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/try.hpp"
#include "preview/pictures/atlas_picture.hpp"
#include "preview/pictures/clip_grid.hpp"
#include "preview/pictures/loss_picture.hpp"
#include "preview/web/atlas_html.hpp"

namespace asset::view {
namespace {

Result<Rendering> render_atlas_as(const Output& output, const BuiltFile& atlas,
                                  const cli::Arguments& arguments, Job& job) {
  if (arguments.has("--loss"))
    return render_loss(atlas.path, arguments.text("--loss"), atlas.options, output, job);
  ASSET_TRY(LoadedAtlas loaded, load_atlas(atlas.path, atlas.options));
  if (output.still) return render_atlas(std::move(loaded), output, job);
  if (output.animation) return render_all_clips(std::move(loaded), output, job);
  return render_web_page(std::move(loaded), atlas.built_path, job);
}

Result<cli::Outcome> run_atlas(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Output output,
            read_output(arguments, AlsoWrites::animations_and_web_pages, Zoom::whole));
  const bool is_web_page = !output.still && !output.animation;
  if (output.animation) ASSET_CHECK(refuse_flag(arguments, "--loss", "to an animation"));
  if (is_web_page) {
    for (const char* flag : {"--zoom", "--background", "--loss"}) {
      ASSET_CHECK(refuse_flag(arguments, flag, "to a web page, which has its own controls"));
    }
  }
  PackChoices choices = read_pack_choices(arguments);
  if (is_web_page || arguments.has("--loss")) choices.pages = PagesWanted::as_packed;
  ASSET_TRY(const BuiltFile atlas, built_atlas_of(arguments.path("ATLAS"), choices,
                                                  read_load_options(arguments, job), job));
  return write_view(output, render_atlas_as(output, atlas, arguments, job), job);
}

}  // namespace

cli::Command atlas_command() {
  return {
      "atlas",
      "Draw the pages with outlines, or play every clip in an animation or a web page",
      {sprites_operand},
      with_sprite_flags(
          {{"-o,--output", "FILE", ".png, .jpg, .bmp or .tga; .apng or .gif; or .html", true},
           {"--loss", "FORMAT", "Show where the pages of that format differ from those of png"}}),
      {"assetview atlas hero.aseprite -o hero.html",
       "assetview atlas hero.atlas.json -o pages.png --zoom 2 --background 20242e",
       "assetview atlas hero.atlas.json --loss bc7 -o loss.png"},
      run_atlas};
}

}  // namespace asset::view
