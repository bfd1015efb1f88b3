#include "atlaspack/commands.hpp"
#include "core/try.hpp"
#include "pipeline/pack/check_atlas.hpp"

namespace asset::atlaspack {
namespace {

Result<cli::Outcome> run(const cli::Arguments& arguments, Job& job) {
  std::vector<std::string> required;
  for (const std::string& list : arguments.all("--require")) {
    for (const std::string_view name : split(list, ',')) {
      if (!trim(name).empty()) required.emplace_back(trim(name));
    }
  }
  ASSET_TRY(const Manifest atlas,
            check_atlas(arguments.path("ATLAS"), {required, !arguments.has("--no-verify")}, job));
  ASSET_CHECK(job.log.verdict());
  return cli::Outcome{.summary = concat(arguments.text("ATLAS"), ": sound, with ",
                                        count_of(std::ssize(atlas.frames), "frame"), " and ",
                                        count_of(std::ssize(atlas.clips), "clip"), " on ",
                                        count_of(std::ssize(atlas.pages), "page")),
                      .json = JsonObject()
                                  .add("frames", atlas.frames.size())
                                  .add("clips", atlas.clips.size())
                                  .add("pages", atlas.pages.size())};
}

}  // namespace

cli::Command check_command() {
  return {"check",
          "Prove a manifest against its pages",
          {atlas_operand()},
          {{"--require", "NAME,...", "Frames or clips that must exist"}, no_verify_flag()},
          {"atlaspack check build/hero.atlas.json --require idle,walk"},
          run};
}

}  // namespace asset::atlaspack
