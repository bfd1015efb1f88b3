// Draws a cut frame without seams. A rasteriser covers each pixel once only along an edge whose two
// ends both triangles share. So a point of the picture always maps to the same floats, and a turned
// patch has a vertex wherever a neighbour has one.

#include <algorithm>

#include "draw/quad_writer.hpp"
#include "sprite/atlas_storage.hpp"

namespace asset {
namespace {

class CutSurfaceWriter {
 public:
  CutSurfaceWriter(Recording& into, const Surface& surface, const Corners& corners, std::int64_t z)
      : into_(into), surface_(surface), z_(z) {
    const auto half_texels = [](std::int64_t texels) {
      return static_cast<std::int32_t>(2 * std::clamp<std::int64_t>(texels, -max_px, max_px));
    };
    const auto [x, y, width, height] = surface.texels;
    window_ = {half_texels(x), half_texels(y), half_texels(std::int64_t{x} + width),
               half_texels(std::int64_t{y} + height)};
    for (int axis = 0; axis < 2; ++axis) {
      axes_[static_cast<std::size_t>(axis)] = {
          corners.top[axis], double{corners.top[axis + 2]} - corners.top[axis],
          corners.bottom[axis + 2], double{corners.bottom[axis]} - corners.bottom[axis + 2]};
    }
    steps_ = {axes_[0].top_width / (2.0 * width),
              (axes_[1].left_bottom - axes_[1].left_top) / (2.0 * height)};
    if (is_copy()) shift_ = -0.125F;
  }

  void write() {
    const auto& [x, y] = axes_;
    const bool unturned = x.is_level_down() && y.is_level_across();
    // Upright edges on one line are rounded alike, so their junctions do no harm.
    const bool upright = unturned || (y.is_level_down() && x.is_level_across());
    // Even with each texel on a pixel, filtering needs patches: a backend may scale the target.
    const bool is_plain = upright && into_.current.sampling == Sampling::nearest;
    const PieceGeometry& cut = *surface_.cut;
    for (const PiecePatch& patch : is_plain ? cut.pieces : cut.patches) {
      const HalfTexelBox box = common_part(patch.box, window_);
      if (!has_area(box) || !select_texture(patch, box)) continue;
      if (upright || patch.first_junction == patch.end_junction) {
        into_.make_room_for_quads(1);
        QuadWriter(into_, material_)
            .add(unturned ? unturned_corners(box) : turned_corners(box), uv_box_of(patch, box),
                 surface_.frame, z_);
      } else {
        write_fan(patch, box);
      }
    }
  }

 private:
  static constexpr std::int64_t max_px = std::int64_t{1} << 28;

  /// One coordinate of the surface's corners in the target. In doubles, the corners come out
  /// exactly as they went in, so a cut surface meets its neighbours as a whole one does.
  struct Axis {
    double left_top, top_width, left_bottom, bottom_width;

    [[nodiscard]] bool is_level_across() const { return top_width == 0 && bottom_width == 0; }
    [[nodiscard]] bool is_level_down() const {
      return left_top == left_bottom && top_width == bottom_width;
    }
    [[nodiscard]] float at(double across, double down) const {
      const double top = left_top + top_width * across;
      return static_cast<float>(top + (left_bottom + bottom_width * across - top) * down);
    }
  };

  // Whether each texel lies exactly on a pixel.
  [[nodiscard]] bool is_copy() const {
    const auto& [x, y] = axes_;
    return std::abs(steps_[0]) == 0.5 && std::abs(steps_[1]) == 0.5 && x.is_level_down() &&
           y.is_level_across() && x.left_top == std::floor(x.left_top) &&
           y.left_top == std::floor(y.left_top);
  }

  // In a copy, an edge at half a texel would run through the centres of pixels. OpenGL moves such
  // an edge without its texels, which blurs them. So it moves here, with them, by 1/16 px.
  [[nodiscard]] Float4 edges_of(const HalfTexelBox& box) const {
    return float4_of(box[0], box[1], box[2], box[3]) +
           float4_of(box[0] & 1, box[1] & 1, box[2] & 1, box[3] & 1) *
               Float4{shift_, shift_, shift_, shift_};
  }

  [[nodiscard]] Vec2 position_of(std::int32_t x, std::int32_t y) const {
    const double across = static_cast<double>(x - window_[0]) / (window_[2] - window_[0]);
    const double down = static_cast<double>(y - window_[1]) / (window_[3] - window_[1]);
    return {axes_[0].at(across, down), axes_[1].at(across, down)};
  }

  [[nodiscard]] Corners turned_corners(const HalfTexelBox& box) const {
    const auto [left, top, right, bottom] = box;
    return {float4_of(position_of(left, top), position_of(right, top)),
            float4_of(position_of(right, bottom), position_of(left, bottom))};
  }

  [[nodiscard]] Corners unturned_corners(const HalfTexelBox& box) const {
    const Float4 edges = edges_of(box);
    const auto edge = [&](std::size_t side) {
      const std::size_t axis = side % 2;
      return static_cast<float>(axes_[axis].left_top +
                                steps_[axis] *
                                    (double{edges[static_cast<int>(side)]} - window_[axis]));
    };
    return corners_of(Float4{edge(0), edge(1), edge(2), edge(3)});
  }

  [[nodiscard]] Float4 uv_box_of(const PiecePatch& patch, const HalfTexelBox& box) const {
    const auto [x, y] = patch.to_page;
    return (edges_of(box) + float4_of(x, y, x, y)) / texture_half_texels_;
  }

  // Returns whether `box` of the patch lies on a texture, and else records the fault.
  [[nodiscard]] bool select_texture(const PiecePatch& patch, const HalfTexelBox& box) {
    if (patch.page != page_) {
      page_ = patch.page;
      texture_ = page_ == surface_.cut->pieces.front().page ? surface_.texture
                 : page_ < surface_.pages.size()            ? surface_.pages[page_]
                                                            : Texture{};
      material_ = into_.material_of(texture_);
      const auto [width, height] = texture_.size;
      const Float4 size = float4_of(width, height, width, height);
      texture_half_texels_ = size + size;
    }
    const auto [x, y] = patch.to_page;
    const Point end{(box[2] + x + 1) >> 1, (box[3] + y + 1) >> 1};
    if (texture_.id != TextureId::none && end.x <= texture_.size.width &&
        end.y <= texture_.size.height) [[likely]]
      return true;
    const Point first{(box[0] + x) / 2, (box[1] + y) / 2};
    into_.fail([&] {
      return fault_of_surface(texture_, rect_at(first, {end.x - first.x, end.y - first.y}),
                              surface_.frame);
    });
    return false;
  }

  void write_vertex(const PiecePatch& patch, std::int32_t x, std::int32_t y) {
    const Float4 uv = uv_box_of(patch, {x, y, x, y});
    into_.vertices.push_back({position_of(x, y), {uv[0], uv[1]}, into_.current.color},
                             surface_.frame);
  }

  // Triangles around the centre, so that none has its three corners on one line.
  void write_fan(const PiecePatch& patch, const HalfTexelBox& box) {
    const auto centre = static_cast<std::uint32_t>(into_.vertices.size());
    const Float4 uv = uv_box_of(patch, box);
    into_.vertices.push_back(
        {position_of(box[0], box[1]) * 0.5F + position_of(box[2], box[3]) * 0.5F,
         {(uv[0] + uv[2]) / 2, (uv[1] + uv[3]) / 2},
         into_.current.color},
        surface_.frame);
    const Junction* junction = &surface_.cut->junctions[patch.first_junction];
    const Junction* const end = junction + (patch.end_junction - patch.first_junction);
    for (std::size_t side = 0; side < 4; ++side) {
      const std::size_t axis = side % 2;
      const std::int32_t line = box[(side + 1) % 4];
      const auto write_at = [&](std::int32_t at) {
        write_vertex(patch, axis == 0 ? at : line, axis == 0 ? line : at);
      };
      write_at(box[side]);
      const bool is_cropped = line != patch.box[(side + 1) % 4];
      for (; junction != end && junction->side == side; ++junction) {
        if (!is_cropped && junction->at > box[axis] && junction->at < box[axis + 2])
          write_at(junction->at);
      }
    }
    std::vector<std::uint32_t>& indices = into_.layer().mesh_indices;
    const std::size_t first_index = indices.size();
    const auto last = static_cast<std::uint32_t>(into_.vertices.size() - 1);
    for (std::uint32_t from = last, to = centre + 1; to <= last; from = to++) {
      for (const std::uint32_t index : {centre, from, to}) indices.push_back(index);
    }
    into_.add_mesh(first_index, texture_, z_);
  }

  Recording& into_;
  const Surface& surface_;
  std::int64_t z_;
  HalfTexelBox window_{};  // The part of the picture that the surface shows.
  std::array<Axis, 2> axes_{};
  std::array<double, 2> steps_{};  // Pixels to a half texel, if the surface is not turned.
  float shift_ = 0;                // In half texels.
  // Of the last patch.
  std::uint32_t page_ = UINT32_MAX;
  Texture texture_;
  std::uint32_t material_ = 0;
  Float4 texture_half_texels_{};
};

}  // namespace

const PieceGeometry& piece_geometry_of(const Atlas& atlas, FrameId id) noexcept {
  return AtlasStorage::of(atlas).piece_geometries[static_cast<std::size_t>(id)];
}

void add_cut_surface(Recording& into, const Surface& surface, const Corners& corners,
                     std::int64_t z) {
  if (surface.texels.empty()) return;
  if (!is_finite(corners)) return into.fail_quad_not_finite(surface.frame);
  CutSurfaceWriter(into, surface, corners, z).write();
}

}  // namespace asset
