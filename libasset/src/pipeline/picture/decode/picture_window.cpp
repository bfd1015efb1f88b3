#include "pipeline/picture/decode/picture_window.hpp"
#include <algorithm>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/picture/decode/still_formats.hpp"

namespace asset {

Result<PictureWindow> PictureWindow::open(const std::filesystem::path& path, FileReader& files) {
  ASSET_TRY(Bytes bytes, files.read(path));
  return open(path, std::move(bytes));
}

Result<PictureWindow> PictureWindow::open(const std::filesystem::path& path, Bytes bytes) {
  PictureWindow window;
  window.file_ = to_utf8(path);
  window.bytes_ = std::move(bytes);
  if (as_text(window.bytes_).starts_with(png_signature) && exif_orientation(window.bytes_) == 1) {
    auto rows = PngRows::open(window.bytes_);
    if (!rows) return rows.error().in_file(window.file_);
    window.size_ = rows->size();
    window.rows_ = *std::move(rows);
    return window;
  }
  auto whole = decode_image(window.bytes_);
  if (!whole) return whole.error().in_file(window.file_);
  return PictureWindow(*std::move(whole));
}

Result<void> PictureWindow::read_ahead(std::int32_t top, std::int32_t bottom) {
  if (!rows_) return {};
  // Decoding at once is some three times as fast.
  constexpr std::int64_t max_whole_pixels = 1 << 23;
  if (rows_->interlaced() || size_.area() <= max_whole_pixels) {
    rows_.reset();
    auto whole = decode_png(std::exchange(bytes_, {}));
    if (!whole) return whole.error().in_file(file_);
    next_band_ = *std::move(whole);
    return {};
  }
  top = std::clamp(top, 0, size_.height - 1);
  Image band({size_.width, std::clamp(bottom, top + 1, size_.height) - top});
  const std::int32_t decoded = band_top_ + band_.height();
  for (std::int32_t y = std::min(top, decoded); y < top + band.height(); ++y) {
    const auto row = band.row(std::max(0, y - top));
    if (y < decoded) {
      std::copy_n(band_.row(y - band_top_).data(), row.size(), row.data());
    } else if (const auto read = rows_->read(row); !read) {
      return read.error().in_file(file_);
    }
  }
  next_band_ = std::move(band);
  next_top_ = top;
  return {};
}

void PictureWindow::advance() {
  if (next_band_.height() == 0) return;
  band_ = std::exchange(next_band_, Image());
  band_top_ = next_top_;
}

Image PictureWindow::cut(const Rect& area) const {
  return crop_clamped(band_, {area.x, area.y - band_top_, area.width, area.height});
}

}  // namespace asset
