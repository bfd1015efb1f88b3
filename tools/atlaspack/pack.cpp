#include <fmt/format.h>

#include "atlaspack/commands.hpp"
#include "cli/format_report.hpp"
#include "cli/pack_flags.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/sprites/pack/build_atlas.hpp"

namespace asset::atlaspack {
namespace {

namespace fs = std::filesystem;

cli::Outcome report(const BuiltAtlas& built) {
  const PackedAtlas& atlas = built.atlas;
  const fs::path& manifest = built.outputs.back();
  std::vector<Json> outputs;
  outputs.reserve(built.outputs.size());
  for (const fs::path& path : built.outputs) outputs.emplace_back(to_utf8(path));
  const std::int64_t others = std::ssize(outputs) - std::ssize(atlas.pages) - 1;
  const std::int64_t page_bytes = built.costs.front().file_bytes;
  std::int64_t area = 0;
  std::vector<Json> pages;
  for (const Page& page : atlas.manifest.pages) {
    area += page.size.area();
    pages.push_back(JsonObject()
                        .add("image", page.image)
                        .add("width", page.size.width)
                        .add("height", page.size.height));
  }
  const Manifest& packed = atlas.manifest;
  cli::Outcome outcome{.main_output = manifest};
  outcome.summary = fmt::format(
      "{}: {} ({} distinct) and {} on {}{}, {:.1f}% full, {} bytes{}", to_utf8(manifest),
      count_of(std::ssize(packed.frames), "frame"), atlas.distinct_sprites,
      count_of(std::ssize(packed.clips), "clip"), count_of(std::ssize(packed.pages), "page"),
      packed.pages.size() == 1 ? concat(" of ", packed.pages.front().size) : "",
      std::min(100.0, 100 * static_cast<double>(atlas.area_bound) / static_cast<double>(area)),
      page_bytes, others == 0 ? "" : ", and " + count_of(others, "more file"));
  outcome.json.add("manifest", to_utf8(manifest))
      .add("frames", packed.frames.size())
      .add("distinct", atlas.distinct_sprites)
      .add("clips", packed.clips.size())
      .add("pages", Json::list(pages))
      .add("area", area)
      .add("areaBound", atlas.area_bound)
      .add("bytes", page_bytes)
      .add("changed", built.changed)
      .add("outputs", Json::list(outputs));
  cli::report_cuts(cut_savings_of(atlas), outcome);
  cli::report_formats(built.costs, outcome);
  if (built.changed == 0) outcome.summary += ", unchanged";
  return outcome;
}

Result<cli::Outcome> run_pack(const cli::Arguments& arguments, Job& job) {
  std::vector<fs::path> inputs;
  for (const std::string& input : arguments.all("INPUT")) inputs.push_back(path_from_utf8(input));
  std::optional<fs::path> output;
  if (arguments.has("--output")) output = arguments.path("--output");
  const std::vector<FlagValue> flags = cli::given_settings(arguments);
  ASSET_TRY(std::vector<PackRecipe> recipes, gather_recipes(inputs, flags, job, output));
  if (std::ranges::any_of(recipes, [](const PackRecipe& each) { return each.manifest.empty(); })) {
    ASSET_CHECK(job.log.verdict());
    return Error(codes::usage, {}, "no output is named", "add -o DIR/NAME");
  }
  ASSET_TRY(const std::vector<BuiltAtlas> built, build_atlases(std::move(recipes), flags, job));
  cli::Outcome outcome = report(built.front());
  if (built.size() == 1) return outcome;
  std::vector<Json> atlases;
  for (const BuiltAtlas& each : built) {
    const cli::Outcome own = report(each);
    outcome.summary_lines.push_back(own.summary);
    atlases.push_back(own.json);
  }
  outcome.summary = concat(built.size(), " atlases");
  outcome.json.add("atlases", Json::list(atlases));
  return outcome;
}

}  // namespace

cli::Command pack_command() {
  std::vector<cli::Flag> flags{
      {"-o,--output", "DIR/NAME", "Writes DIR/NAME.atlas.json and DIR/NAME-0.png, -1.png ..."}};
  for (const Setting& setting : pack_settings()) {
    flags.push_back(cli::flag_of(setting));
    if (setting.key == "scale") flags.back().help += "; 1,0.5 gives two sizes of one layout";
  }
  return {
      "pack",
      "Pack images into an atlas",
      {{.name = "INPUT",
        .help = "Images, folders of them, *.pack.json recipes, or a .tps, pack.json or .tpproj",
        .repeatable = true}},
      flags,
      {"atlaspack pack art -o build/sprites", "atlaspack pack hero.pack.json -o build/hero",
       "atlaspack pack sprites.tps", "atlaspack pack run.png --grid 32x32 --fps 12 -o build/run",
       "atlaspack pack tiles --extrude 1 --pot --max-size 2048 -o build/tiles",
       "atlaspack pack art --layout pieces -o build/sprites",
       "atlaspack pack art --format bc7,astc,png --mipmaps 2 -o build/sprites",
       "atlaspack pack art --export pixi --format webp --scale 1,0.5 -o web/sprites"},
      run_pack};
}

}  // namespace asset::atlaspack
