#pragma once

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

namespace asset {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

/// Any kind of PNG as straight RGBA. Samples are used as stored: no gamma or profile is applied,
/// and 16 bits keep their high byte. Errors name no file.
[[nodiscard]] Result<Image> decode_png(std::span<const std::byte> bytes);

/// The same through libpng alone, which `decode_png` uses for all but the common kinds.
[[nodiscard]] Result<Image> decode_png_with_libpng(std::span<const std::byte> bytes);

class LibpngReader;

/// Decodes a PNG from the top down, so that it need never be held whole.
class PngRows {
 public:
  /// Reads the header. The bytes must outlive the result.
  [[nodiscard]] static Result<PngRows> open(std::span<const std::byte> bytes);

  [[nodiscard]] Size size() const;
  /// An interlaced PNG cannot be decoded row by row, so `read` must not be called.
  [[nodiscard]] bool interlaced() const;
  /// Fills `pixels` with the next whole rows. After a failure it must not be called again.
  [[nodiscard]] Result<void> read(std::span<Rgba> pixels);

 private:
  std::shared_ptr<LibpngReader> reader_;
};

}  // namespace asset
