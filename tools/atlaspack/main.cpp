#include "atlaspack/commands.hpp"

int main(int argc, char** argv) {
  using namespace asset::atlaspack;
  return asset::cli::run_tool(
      {"atlaspack",
       "Packs sprites into validated sheets and atlases",
       {pack_command(), recipe_command(), unpack_command(), check_command(), info_command()}},
      argc, argv);
}
