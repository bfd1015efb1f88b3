#include "assetview/commands.hpp"

int main(int argc, char** argv) {
  using namespace asset;
  const cli::Tool tool{
      "assetview",
      "Draws sprites, maps and scenes as a game would, from their sources or their built files.",
      {view::show_command(), view::clip_command(), view::atlas_command(), view::trace_command(),
       view::map_command(), view::area_command(), view::scene_command(), view::play_command()},
      "show"};
  return cli::run_tool(tool, argc, argv);
}
