#include "atlaspack/commands.hpp"
#include "core/try.hpp"
#include "pipeline/sprites/pack/unpack_atlas.hpp"

namespace asset::atlaspack {
namespace {

Result<cli::Outcome> run_unpack(const cli::Arguments& arguments, Job& job) {
  const std::filesystem::path folder = arguments.path("--output");
  ASSET_TRY(const std::size_t frames,
            unpack_atlas(arguments.path("ATLAS"), folder, !arguments.has("--no-verify"), job));
  return cli::Outcome{.summary = concat(to_utf8(folder), ": ",
                                        count_of(static_cast<std::int64_t>(frames), "frame")),
                      .json = JsonObject().add("folder", to_utf8(folder)).add("frames", frames),
                      .main_output = folder};
}

}  // namespace

cli::Command unpack_command() {
  return {"unpack",
          "Write each frame as a PNG on its untrimmed canvas",
          {atlas_operand()},
          {{.names = "-o,--output",
            .value_name = "DIR",
            .help = "Writes DIR/<frame name>.png",
            .required = true},
           no_verify_flag()},
          {"atlaspack unpack build/hero.atlas.json -o frames"},
          run_unpack};
}

}  // namespace asset::atlaspack
