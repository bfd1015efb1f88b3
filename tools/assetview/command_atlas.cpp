#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/picture/png/png_encode.hpp"
#include "preview/pictures/atlas_picture.hpp"
#include "preview/web/atlas_html.hpp"

namespace asset::view {
namespace {

Result<Bytes> render_picture(LoadedAtlas loaded, const Look& look, ImageFileFormat format,
                             const Job& job) {
  const PageArrangement arrangement = arrange_pages(loaded.atlas, look.zoom);
  ASSET_TRY(const Size size, checked_picture_size(format, arrangement.width, arrangement.height));
  ASSET_TRY(Painter painter, Painter::create(std::move(loaded.pages), look));
  draw_pages(loaded.atlas, arrangement, painter);
  ASSET_TRY(const Image picture, painter.take_picture(size));
  return encode_image_file(picture, format, job.workers);
}

std::string render_web_page(LoadedAtlas loaded, const std::filesystem::path& manifest, Job& job) {
  std::vector<RowSource> pictures;
  for (Image& page : loaded.pages) {
    unpremultiply(page.pixels());
    pictures.push_back(rows_of(page));
  }
  std::vector<Bytes> pngs;
  for (EncodedPng& png : encode_pngs(pictures, Effort::normal, job)) {
    pngs.push_back(std::move(png.bytes));
  }
  const std::filesystem::path stem = manifest.stem();
  return atlas_html(loaded.atlas, pngs, to_utf8(stem.extension() == ".atlas" ? stem.stem() : stem));
}

Result<cli::Outcome> run_atlas(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Output output, read_output(arguments, ".html"));
  if (!output.still) {
    for (const char* flag : {"--zoom", "--background"}) {
      ASSET_CHECK(refuse_flag(arguments, flag, "to a web page, which has its own controls"));
    }
  }
  ASSET_TRY(const Look look, read_look(arguments));
  ASSET_TRY(LoadedAtlas loaded, read_atlas(arguments, job));

  const auto pages = std::ssize(loaded.atlas.pages());
  const auto frames = std::ssize(loaded.atlas.frames());
  const auto clips = std::ssize(loaded.atlas.clips());
  const auto write = [&](std::span<const std::byte> file) {
    return write_view(output, file,
                      concat(count_of(pages, "page"), ", ", count_of(frames, "frame"), ", ",
                             count_of(clips, "clip")),
                      JsonObject().add("pages", pages).add("frames", frames).add("clips", clips),
                      job);
  };
  if (!output.still) {
    return write(bytes_of(render_web_page(std::move(loaded), arguments.path("ATLAS"), job)));
  }
  const Result<Bytes> picture = render_picture(std::move(loaded), look, *output.still, job);
  if (!picture) return picture.error().in_file(to_utf8(output.path));
  return write(*picture);
}

}  // namespace

cli::Command atlas_command() {
  return {"atlas",
          "Draw the pages with outlines, or write a web page that plays every clip",
          {cli::built_file("ATLAS", "A *.atlas.json file")},
          with_shared_flags(
              {{"-o,--output", "FILE", ".png, .jpg, .bmp or .tga; or .html for a web page", true}}),
          {"assetview atlas hero.atlas.json -o hero.html",
           "assetview atlas hero.atlas.json -o pages.png --zoom 2 --background 20242e"},
          run_atlas};
}

}  // namespace asset::view
