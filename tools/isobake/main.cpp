#include "isobake/commands.hpp"

int main(int argc, char** argv) {
  using namespace asset::isobake;
  return asset::cli::run_tool({"isobake",
                               "Bakes height grids, Tiled maps and Flare maps into depth tables",
                               {bake_command(), query_command(), info_command(), check_command()}},
                              argc, argv);
}
