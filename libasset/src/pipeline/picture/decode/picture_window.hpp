#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/image/image.hpp>
#include <filesystem>
#include <optional>
#include <string>

#include "image/png.hpp"

namespace asset {

/// A band of a picture that moves from its top down. A large PNG is never held whole.
class PictureWindow {
 public:
  /// Of a PNG this decodes only the header.
  [[nodiscard]] static Result<PictureWindow> open(const std::filesystem::path& path,
                                                  FileReader& files);
  /// The same for a file that was read already.
  [[nodiscard]] static Result<PictureWindow> open(const std::filesystem::path& path, Bytes bytes);
  explicit PictureWindow(Image whole) : size_(whole.size()), band_(std::move(whole)) {}

  [[nodiscard]] Size size() const { return size_; }

  /// False once the picture is held whole, as any but a PNG is from the start.
  [[nodiscard]] bool is_streamed() const { return rows_.has_value(); }

  /// Decodes the rows from `top` to before `bottom`, while other threads may `cut` the present
  /// ones. Neither may be above its last value.
  [[nodiscard]] Result<void> read_ahead(std::int32_t top, std::int32_t bottom);
  /// Makes the rows that were read ahead the readable ones.
  void advance();
  /// Requires readable rows, or rows outside the picture: there its edge is repeated.
  [[nodiscard]] Image cut(const Rect& area) const;

 private:
  PictureWindow() = default;

  std::string file_;
  Bytes bytes_;
  std::optional<PngRows> rows_;
  Size size_;
  Image band_;
  std::int32_t band_top_ = 0;
  Image next_band_;
  std::int32_t next_top_ = 0;
};

}  // namespace asset
