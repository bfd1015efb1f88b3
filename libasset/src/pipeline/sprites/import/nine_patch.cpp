#include "pipeline/sprites/import/nine_patch.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/sprites/import/codes.hpp"

namespace asset::sprite_import {
namespace {

constexpr std::string_view nine_patch_remedy =
    "make the border transparent and its guides black, or take the .9 out of the name";

// The pixels of the picture before and after a guide.
struct GuideMargins {
  std::int32_t before = 0;
  std::int32_t after = 0;
  friend bool operator==(const GuideMargins&, const GuideMargins&) = default;
};

// Reads `length` pixels of the border. As in libGDX, a guide starts at an opaque pixel, and only
// the first guide counts. Android also allows a white border, and red marks for its own layout.
Result<std::optional<GuideMargins>> read_guide(const Image& image, Point start, Point step,
                                               std::int32_t length, LogSink& log) {
  std::optional<GuideMargins> guide;
  for (std::int32_t i = 0; i < length; ++i) {
    const Point at{start.x + i * step.x, start.y + i * step.y};
    const Rgba pixel = image.at(at.x, at.y);
    const bool continues = guide && guide->after == length - i;
    if (pixel.a == 0 || (pixel.a < 255 && !continues) || pixel == Rgba{255, 255, 255, 255} ||
        pixel == Rgba{255, 0, 0, 255})
      continue;
    if (pixel != Rgba{0, 0, 0, 255}) {
      return Error(codes::import_damaged, {},
                   concat("the border of a .9.png must be transparent or black, but the pixel at ",
                          at.x, ", ", at.y, " is neither"),
                   std::string(nine_patch_remedy));
    }
    if (guide && !continues) {
      log.warning(codes::import_left_out, {},
                  concat("a nine-slice stretches one range, so the second guide at ", at.x, ", ",
                         at.y, " is left out"));
      break;
    }
    guide = GuideMargins{guide ? guide->before : i, length - i - 1};
  }
  return guide;
}

}  // namespace

bool is_nine_patch_file(const std::filesystem::path& path) {
  if (path.stem().extension() != ".9" || lower_ascii(to_utf8(path.extension())) != ".png")
    return false;
  const auto has_sibling = [&](const char* number) {
    return is_there(path.parent_path() / (path.stem().stem() += number) += path.extension());
  };
  return !has_sibling(".8") && !has_sibling(".10");
}

Result<ImportedFrame> cut_nine_patch(const Image& image, LogSink& log) {
  const Size size{image.width() - 2, image.height() - 2};
  if (size.width < 1 || size.height < 1) {
    return Error(codes::import_damaged, {},
                 concat("a .9.png of ", image.size(), " px has nothing inside its border"),
                 std::string(nine_patch_remedy));
  }
  ASSET_TRY(const auto split_x, read_guide(image, {1, 0}, {1, 0}, size.width, log));
  ASSET_TRY(const auto split_y, read_guide(image, {0, 1}, {0, 1}, size.height, log));
  ASSET_TRY(auto pad_x, read_guide(image, {1, size.height + 1}, {1, 0}, size.width, log));
  ASSET_TRY(auto pad_y, read_guide(image, {size.width + 1, 1}, {0, 1}, size.height, log));
  // In libGDX's skins, a line that fills its whole side from the corner on states no pad.
  if (pad_x == GuideMargins{} && image.at(0, size.height + 1).a == 255) pad_x.reset();
  if (pad_y == GuideMargins{} && image.at(size.width + 1, 0).a == 255) pad_y.reset();

  ImportedFrame patch = ImportedFrame::whole("", crop(image, rect_at({1, 1}, size)));
  if (!split_x && !split_y && !pad_x && !pad_y) return patch;
  const GuideMargins x = split_x.value_or(GuideMargins{});
  const GuideMargins y = split_y.value_or(GuideMargins{});
  patch.frame.nine_slice = Insets{x.before, y.before, x.after, y.after};
  patch.libgdx.no_split_x = !split_x && split_y;
  patch.libgdx.no_split_y = !split_y && split_x;
  if (!pad_x && !pad_y) return patch;

  const auto [left, right] = pad_x.value_or(x);
  const auto [top, bottom] = pad_y.value_or(y);
  const auto px = [](std::int32_t length) { return static_cast<float>(length); };
  patch.frame.boxes.push_back(
      {std::string(content_box_name),
       {px(left), px(top), px(size.width - left - right), px(size.height - top - bottom)}});
  const bool says_nothing_new = pad_x && pad_y && pad_x == split_x && pad_y == split_y;
  patch.libgdx.no_pad_x = !pad_x || says_nothing_new;
  patch.libgdx.no_pad_y = !pad_y || says_nothing_new;
  return patch;
}

}  // namespace asset::sprite_import
