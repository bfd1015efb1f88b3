#include "preview/pictures/stream_png.hpp"

#include <algorithm>
#include <mutex>

#include "core/try.hpp"
#include "pipeline/picture/png/png_encode.hpp"

namespace asset::view {

Result<Bytes> stream_png(Size size, const RowPainter& paint, Job& job) {
  std::mutex failing;
  Result<void> painted;
  const auto fill = [&](std::int32_t top, std::span<Rgba> rows) {
    Result<void> result = paint(top, rows);
    if (result) return;
    std::fill(rows.begin(), rows.end(), Rgba{});
    const std::scoped_lock lock(failing);
    painted = std::move(result);
  };
  const RowSource source{.size = size, .fill = fill, .each_row_once = true};
  std::vector<EncodedPng> files = encode_pngs({&source, 1}, Effort::normal, job);
  ASSET_CHECK(painted);
  return std::move(files.front().bytes);
}

}  // namespace asset::view
