#include "preview/pictures/atlas_picture.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "preview/pictures/painter.hpp"

namespace asset::view {
namespace {

constexpr double margin_px = 8;
constexpr Rgba page_color{128, 134, 152, 255};
constexpr Rgba upright_color{32, 190, 160, 255};
constexpr Rgba rotated_color{255, 150, 40, 255};

enum Depth : std::int64_t { texels_z, page_outline_z, frame_outline_z };

}  // namespace

PageArrangement arrange_pages(const Atlas& atlas, double zoom) {
  std::size_t columns = 1;
  while (columns * columns < atlas.pages().size()) ++columns;
  PageArrangement arrangement{{}, 2 * margin_px, margin_px};
  double x = 0;
  double y = 0;
  for (const Page& page : atlas.pages()) {
    if (arrangement.corners.size() % columns == 0) {
      x = margin_px;
      y = arrangement.height;
    }
    arrangement.corners.push_back({static_cast<float>(x), static_cast<float>(y)});
    x += page.size.width * zoom + margin_px;
    arrangement.width = std::max(arrangement.width, x);
    arrangement.height = std::max(arrangement.height, y + page.size.height * zoom + margin_px);
  }
  return arrangement;
}

Result<Rendering> render_atlas(LoadedAtlas loaded, const Output& output, Job& job) {
  const Atlas& atlas = loaded.atlas;
  const PageArrangement arrangement = arrange_pages(atlas, output.zoom);
  ASSET_TRY(const Size size, checked_size(output, arrangement.width, arrangement.height));
  ASSET_TRY(Painter painter, Painter::create(std::move(loaded.pages), output));
  const float zoom = painter.zoom();
  const auto placed = [&](std::size_t page, const Rect& texels) {
    const Vec2 corner = arrangement.corners[page];
    const auto px = [zoom](std::int32_t count) { return static_cast<float>(count) * zoom; };
    return RectF{corner.x + px(texels.x), corner.y + px(texels.y), px(texels.width),
                 px(texels.height)};
  };
  for (std::size_t page = 0; page < atlas.pages().size(); ++page) {
    const Texture& texture = painter.pages()[page];
    const Rect whole = rect_at({}, texture.size);
    painter.context().draw_transformed({texture, whole},
                                       {{zoom, 0}, {0, zoom}, arrangement.corners[page]}, texels_z);
    painter.outline(placed(page, whole), page_color, page_outline_z);
  }
  for (const Frame& frame : atlas.frames()) {
    for (const FramePiece& piece : FramePieces(frame)) {
      painter.outline(placed(piece.page, piece.rect), frame.rotated ? rotated_color : upright_color,
                      frame_outline_z);
    }
  }
  ASSET_TRY(const Image picture, painter.render_picture(size));
  ASSET_TRY(Bytes file, encode_image_file(picture, *output.still, job.workers));
  return atlas_rendering(atlas, std::move(file));
}

Rendering atlas_rendering(const Atlas& atlas, Bytes file) {
  const auto pages = std::ssize(atlas.pages());
  const auto frames = std::ssize(atlas.frames());
  const auto clips = std::ssize(atlas.clips());
  return {std::move(file),
          concat(count_of(pages, "page"), ", ", count_of(frames, "frame"), ", ",
                 count_of(clips, "clip")),
          JsonObject().add("pages", pages).add("frames", frames).add("clips", clips)};
}

}  // namespace asset::view
