#include "bench/rows.hpp"

int main(int argc, char** argv) {
  using namespace asset::bench;
  return asset::cli::run_tool(
      {"assetbench", "Times libasset against a peer, in turn, on one thread each", {pack_row()}},
      argc, argv);
}
