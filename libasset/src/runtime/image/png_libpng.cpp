#include <png.h>

#include <array>
#include <asset/core/codes.hpp>
#include <asset/image/codes.hpp>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "core/byte_reader.hpp"
#include "core/inflate.hpp"
#include "core/limits.hpp"
#include "core/out_of_memory.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "image/png.hpp"

namespace asset {

// libpng reports errors by longjmp, so the functions that call it own nothing.
class LibpngReader {
 public:
  explicit LibpngReader(std::span<const std::byte> bytes)
      : source_(bytes),
        png_(png_create_read_struct_2(PNG_LIBPNG_VER_STRING, this, on_error, on_warning, this,
                                      on_allocate, nullptr)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) {
      png_destroy_read_struct(&png_, nullptr, nullptr);
      fail_allocation();
    }
  }
  LibpngReader(const LibpngReader&) = delete;
  LibpngReader& operator=(const LibpngReader&) = delete;
  ~LibpngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Result<Image> decode() {
    if (!read_header()) return failure();
    ASSET_CHECK(checked_image_size(size().width, size().height));
    Image image(size());
    if (!begin_rows()) return failure();
    for (int pass = 0; pass < passes_; ++pass) {
      if (!read_rows(image.pixels())) return failure();
    }
    return image;
  }

  [[nodiscard]] Size size() const {
    return {static_cast<std::int32_t>(png_get_image_width(png_, info_)),
            static_cast<std::int32_t>(png_get_image_height(png_, info_))};
  }

 private:
  friend class PngRows;

  bool read_header() {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, limits::image_side, limits::image_side);
    // Text and profiles are not used, so they need not be inflated, or even be valid.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    return true;
  }

  bool begin_rows() {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_expand(png_);
    png_set_strip_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    passes_ = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    return true;
  }

  bool read_rows(std::span<Rgba> pixels) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    for (std::size_t start = 0; start < pixels.size(); start += size().width)
      png_read_row(png_, reinterpret_cast<png_bytep>(&pixels[start]), nullptr);
    return true;
  }

  [[nodiscard]] Error failure() const {
    if (out_of_memory_) fail_allocation();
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
  static png_voidp on_allocate(png_structp png, png_alloc_size_t bytes) {
    void* memory = std::malloc(bytes);
    if (memory == nullptr) static_cast<LibpngReader*>(png_get_mem_ptr(png))->out_of_memory_ = true;
    return memory;
  }

  ByteReader source_;
  bool out_of_memory_ = false;
  std::array<char, 128> message_{};
  png_structp png_;
  png_infop info_;
  int passes_ = 1;
};

Result<PngRows> PngRows::open(std::span<const std::byte> bytes) {
  PngRows rows;
  rows.reader_ = std::make_shared<LibpngReader>(bytes);
  if (!rows.reader_->read_header()) return rows.reader_->failure();
  const Size size = rows.size();
  if (size.area() > limits::streamed_image_pixels) {
    return Error(
        codes::over_limit, {},
        concat(size, " px exceed the limit of ", limits::streamed_image_pixels, " pixels"));
  }
  if (!can_inflate_to(bytes.size(), size.area() / 8)) {
    return Error(codes::image_truncated, {},
                 concat(bytes.size(), " bytes cannot hold the ", size, " px that the PNG states"));
  }
  if (!rows.reader_->begin_rows()) return rows.reader_->failure();
  return rows;
}

Size PngRows::size() const { return reader_->size(); }

bool PngRows::interlaced() const { return reader_->passes_ > 1; }

Result<void> PngRows::read(std::span<Rgba> pixels) {
  if (!reader_->read_rows(pixels)) return reader_->failure();
  return {};
}

Result<Image> decode_png_with_libpng(std::span<const std::byte> bytes) {
  return LibpngReader(bytes).decode();
}

}  // namespace asset
