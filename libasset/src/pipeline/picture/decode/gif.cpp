// giflib reads the container and the LZW codes. DGifSlurp is not used: it holds all frames at once.

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <new>

#include "core/byte_reader.hpp"
#include "pipeline/picture/aseprite/codes.hpp"
#include "pipeline/picture/decode/animation_canvas.hpp"
#include "pipeline/picture/decode/decode_animation.hpp"
#include "pipeline/picture/pixels/file_checks.hpp"

namespace asset {
namespace {

Rgba gif_color(const ColorMapObject* palette, int index) {
  if (palette == nullptr || index >= palette->ColorCount) return {0, 0, 0, 255};
  const GifColorType color = palette->Colors[index];
  return {color.Red, color.Green, color.Blue, 255};
}

class GifReader {
 public:
  explicit GifReader(std::span<const std::byte> bytes) : bytes_(bytes), source_(bytes) {
    gif_ = DGifOpen(this, read, &open_error_);
  }
  GifReader(const GifReader&) = delete;
  GifReader& operator=(const GifReader&) = delete;
  ~GifReader() { DGifCloseFile(gif_, nullptr); }

  /// Counts the frames without decoding them, and finds the colour of the background.
  Result<Animation> scan(Rgba& background) {
    if (gif_ == nullptr) return failure();
    bool opaque = gif_->SColorMap != nullptr;
    for (;; ++found_.frame_count) {
      ASSET_TRY(const bool has_image, next_image());
      if (!has_image) break;
      // Some writers state a screen that is too small for the first image.
      if (found_.frame_count == 0)
        found_.size = {std::max(gif_->SWidth, area().right()),
                       std::max(gif_->SHeight, area().bottom())};
      opaque = opaque && control_.TransparentColor == NO_TRANSPARENT_COLOR;
      ASSET_CHECK(skip_pixels());
    }
    if (found_.frame_count == 0) return truncated_picture("GIF", bytes_.size());
    ASSET_CHECK(check_canvas(found_.size, bytes_.size()));
    // Writers mean the background to be transparent, unless nothing in the file is.
    background = opaque ? gif_color(gif_->SColorMap, gif_->SBackGroundColor) : Rgba{};
    return found_;
  }

  /// Requires that `scan` of another reader found this frame.
  Result<AnimationFrame> next_frame(AnimationCanvas& canvas) {
    if (gif_ == nullptr) return failure();
    ASSET_CHECK(next_image());
    ASSET_TRY(const Image pixels, read_pixels());
    const int mode = control_.DisposalMode;  // Some writers use 4 for DISPOSE_PREVIOUS.
    const Disposal disposal = mode == DISPOSE_BACKGROUND              ? Disposal::background
                              : mode == DISPOSE_PREVIOUS || mode == 4 ? Disposal::previous
                                                                      : Disposal::keep;
    // Browsers take a delay below 2 as unstated, and files are made to suit them.
    return AnimationFrame{canvas.show({pixels, area().origin(), true, disposal}),
                          control_.DelayTime < 2 ? 0 : control_.DelayTime * 10'000};
  }

 private:
  static int read(GifFileType* gif, GifByteType* out, int count) {
    const auto bytes = static_cast<GifReader*>(gif->UserData)->source_.take(count);
    if (!bytes.empty()) std::memcpy(out, bytes.data(), bytes.size());
    return static_cast<int>(bytes.size());
  }

  [[nodiscard]] Error failure() const {
    if (source_.overran()) return truncated_picture("GIF", bytes_.size());
    const int error = gif_ != nullptr ? gif_->Error : open_error_;
    if (error == D_GIF_ERR_NOT_ENOUGH_MEM) throw std::bad_alloc();
    const char* reason = GifErrorString(error);
    return {codes::image_damaged,
            {.byte_offset = source_.offset()},
            concat("cannot decode this GIF: ", reason != nullptr ? reason : "bad data")};
  }

  [[nodiscard]] Rect area() const {
    return {gif_->Image.Left, gif_->Image.Top, gif_->Image.Width, gif_->Image.Height};
  }

  void warn(const Code& code, std::string cause) {
    found_.warnings.push_back(
        {Severity::warning, code, {.byte_offset = source_.offset()}, std::move(cause)});
  }

  // Reads up to the pixels of the next image. Returns false if there is none.
  Result<bool> next_image() {
    control_ = {.TransparentColor = NO_TRANSPARENT_COLOR};
    for (GifRecordType type = UNDEFINED_RECORD_TYPE; type != IMAGE_DESC_RECORD_TYPE;) {
      if (DGifGetRecordType(gif_, &type) == GIF_ERROR) {
        // Some writers end a block twice.
        if (!source_.overran() && bytes_[source_.offset() - 1] == std::byte{0}) continue;
        warn(codes::image_truncated,
             concat("the GIF breaks off after ", count_of(found_.frame_count, "frame"),
                    ", and may have had more"));
        return false;
      }
      if (type == TERMINATE_RECORD_TYPE) return false;
      if (type == EXTENSION_RECORD_TYPE && !read_extension()) return failure();
    }
    if (DGifGetImageHeader(gif_) == GIF_ERROR) return failure();
    return true;
  }

  bool read_extension() {
    int label = 0;
    GifByteType* block = nullptr;  // Its length, and then its bytes.
    if (DGifGetExtension(gif_, &label, &block) == GIF_ERROR) return false;
    if (label == PLAINTEXT_EXT_FUNC_CODE && found_.warnings.empty())
      warn(codes::import_left_out, "the GIF's plain text is not drawn");
    for (bool is_loop = false; block != nullptr;) {
      const std::string_view body(reinterpret_cast<const char*>(block + 1), block[0]);
      if (label == GRAPHICS_EXT_FUNC_CODE && body.size() >= 4)
        DGifExtensionToGCB(4, block + 1, &control_);
      if (is_loop && body.size() >= 3 && body[0] == 1) {
        const int repeats = block[2] | block[3] << 8;
        found_.passes = repeats == 0 ? 0 : repeats + 1;
      }
      is_loop =
          label == APPLICATION_EXT_FUNC_CODE && (body == "NETSCAPE2.0" || body == "ANIMEXTS1.0");
      if (DGifGetExtensionNext(gif_, &block) == GIF_ERROR) return false;
    }
    return true;
  }

  Result<void> skip_pixels() {
    for (GifByteType* block = nullptr; DGifGetCodeNext(gif_, &block) == GIF_OK;) {
      if (block == nullptr) return {};
    }
    return failure();
  }

  Result<Image> read_pixels() {
    const Size size = area().size();
    ASSET_CHECK(check_canvas(size, source_.remaining()));
    const ColorMapObject* palette =
        gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
    std::array<Rgba, 256> colors{};
    for (int i = 0; i < std::ssize(colors); ++i) {
      if (i != control_.TransparentColor) colors[i] = gif_color(palette, i);
    }
    Image pixels(size);
    std::vector<GifPixelType> indices(size.width);
    using Passes = std::vector<std::pair<int, int>>;
    for (const auto& [first, step] :
         gif_->Image.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
      for (int y = first; y < size.height; y += step) {
        if (DGifGetLine(gif_, indices.data(), size.width) == GIF_ERROR) return failure();
        std::ranges::transform(indices, pixels.row(y).begin(),
                               [&](GifPixelType i) { return colors[i]; });
      }
    }
    return pixels;
  }

  std::span<const std::byte> bytes_;
  ByteReader source_;
  int open_error_ = 0;
  GifFileType* gif_ = nullptr;
  GraphicsControlBlock control_{};
  Animation found_{.passes = 1};
};

}  // namespace

Result<Animation> open_gif(std::span<const std::byte> bytes) {
  Rgba background;
  ASSET_TRY(Animation animation, GifReader(bytes).scan(background));
  animation.next_frame = [reader = std::make_shared<GifReader>(bytes), size = animation.size,
                          background, canvas = std::optional<AnimationCanvas>()]() mutable {
    if (!canvas) canvas.emplace(size, background);
    return reader->next_frame(*canvas);
  };
  return animation;
}

}  // namespace asset
