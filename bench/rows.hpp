#pragma once

#include "cli/tool.hpp"

namespace asset::bench {

[[nodiscard]] cli::Command bc1_row();
[[nodiscard]] cli::Command bc1_cluster_row();
[[nodiscard]] cli::Command bc1_fast_row();
[[nodiscard]] cli::Command bc7_row();
[[nodiscard]] cli::Command bc7_best_row();
[[nodiscard]] cli::Command bc7_fast_row();
[[nodiscard]] cli::Command blit_row();
[[nodiscard]] cli::Command blit_turned_row();
[[nodiscard]] cli::Command deflate_join_row();
[[nodiscard]] cli::Command deflate_pixels_row();
[[nodiscard]] cli::Command edit_row();
[[nodiscard]] cli::Command fill_row();
[[nodiscard]] cli::Command fill_turned_row();
[[nodiscard]] cli::Command frame_row();
[[nodiscard]] cli::Command load_row();
[[nodiscard]] cli::Command pack_row();
[[nodiscard]] cli::Command png_decode_row();
[[nodiscard]] cli::Command quantize_row();

}  // namespace asset::bench
