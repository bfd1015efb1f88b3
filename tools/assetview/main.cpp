#include "assetview/commands.hpp"

int main(int argc, char** argv) {
  using namespace asset;
  const cli::Tool tool{
      "assetview",
      "Draws built assets as a game would, into pictures, web pages and a window.",
      {view::clip_command(), view::atlas_command(), view::trace_command(), view::map_command(),
       view::area_command(), view::scene_command(), view::play_command()}};
  return cli::run_tool(tool, argc, argv);
}
