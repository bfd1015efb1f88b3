#include "isobake/commands.hpp"

int main(int argc, char** argv) {
  using namespace asset::isobake;
  return asset::cli::run_tool({"isobake",
                               "Bakes Tiled, LDtk and Flare maps, and grids of heights",
                               {bake_command(), query_command(), info_command(), check_command()}},
                              argc, argv);
}
