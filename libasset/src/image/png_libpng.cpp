#include <png.h>

#include <array>
#include <asset/core/limits.hpp>
#include <asset/image/codes.hpp>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <new>

#include "core/byte_reader.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "image/png.hpp"

namespace asset {
namespace {

// libpng reports errors by longjmp, so the two functions that call it own nothing.
class LibpngReader {
 public:
  explicit LibpngReader(std::span<const std::byte> bytes)
      : source_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) {
      png_destroy_read_struct(&png_, nullptr, nullptr);
      throw std::bad_alloc();
    }
  }
  LibpngReader(const LibpngReader&) = delete;
  LibpngReader& operator=(const LibpngReader&) = delete;
  ~LibpngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Result<Image> decode() {
    if (!read_header()) return failure();
    ASSET_TRY(const Size size, checked_image_size(png_get_image_width(png_, info_),
                                                  png_get_image_height(png_, info_)));
    Image image(size);
    if (!read_rows(image)) return failure();
    return image;
  }

 private:
  bool read_header() {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, limits::image_side, limits::image_side);
    // Text and profiles are not used, so they need not be inflated, or even be sound.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    return true;
  }

  bool read_rows(Image& image) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_expand(png_);
    png_set_strip_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < image.height(); ++y) {
        png_read_row(png_, reinterpret_cast<png_bytep>(image.row(y).data()), nullptr);
      }
    }
    return true;
  }

  [[nodiscard]] Error failure() const {
    const Place place{.byte_offset = source_.offset()};
    if (source_.overran()) return {codes::image_truncated, place, "the PNG ends too early"};
    return {codes::image_damaged, place, concat("the PNG is damaged: ", message_.data())};
  }

  static void on_read(png_structp png, png_bytep out, std::size_t count) {
    ByteReader& source = static_cast<LibpngReader*>(png_get_io_ptr(png))->source_;
    const auto bytes = source.take(count);
    if (source.overran()) png_error(png, "end of file");
    if (count != 0) std::memcpy(out, bytes.data(), count);
  }
  [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
    auto& kept = static_cast<LibpngReader*>(png_get_error_ptr(png))->message_;
    std::snprintf(kept.data(), kept.size(), "%s", message);
    png_longjmp(png, 1);
  }
  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  ByteReader source_;
  std::array<char, 128> message_{};
  png_structp png_;
  png_infop info_;
};

}  // namespace

Result<Image> decode_png_with_libpng(std::span<const std::byte> bytes) {
  return LibpngReader(bytes).decode();
}

}  // namespace asset
