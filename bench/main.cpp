#include "bench/rows.hpp"

int main(int argc, char** argv) {
  using namespace asset::bench;
  return asset::cli::run_tool(
      {"assetbench",
       "Times libasset against a peer, in turn, on one thread each",
       {bc1_row(), bc1_cluster_row(), bc1_fast_row(), bc7_row(), bc7_fast_row(), bc7_best_row(),
        quantize_row(), pack_row(), png_decode_row(), deflate_pixels_row(), deflate_join_row(),
        blit_row(), blit_turned_row(), fill_row(), fill_turned_row(), frame_row(), edit_row(),
        load_row()}},
      argc, argv);
}
