#include <algorithm>
#include <asset/draw/codes.hpp>
#include <asset/draw/draw_context.hpp>
#include <asset/draw/vertex_array.hpp>
#include <cmath>

#include "core/text.hpp"
#include "core/try.hpp"
#include "draw/affine.hpp"
#include "draw/recording.hpp"
#include "draw/tint.hpp"

namespace asset {
namespace {

int corners_per_primitive(Primitive primitive) {
  if (primitive == Primitive::points) return 1;
  return primitive >= Primitive::lines ? 2 : 3;
}

std::size_t length_of_path(const VertexData& data) {
  return data.indices.empty() ? data.positions.size() : data.indices.size();
}

Result<void> check_lengths(const VertexData& data) {
  const auto fault = [](const auto&... parts) {
    return Error(codes::vertex_counts_differ, {}, concat(parts...));
  };
  const std::size_t count = data.positions.size();
  for (const auto& [length, name] : {std::pair{data.uvs.size(), " UVs"},
                                     {data.colors.size(), " colours"},
                                     {data.normals.size(), " normals"}}) {
    if (length != 0 && length != count) return fault(count, " positions have ", length, name);
  }
  if (data.texture.id != TextureId::none && data.uvs.size() != count) {
    return fault(count, " positions have a texture but no UVs");
  }
  const int corners = corners_per_primitive(data.primitive);
  const bool apart = data.primitive == Primitive::triangles || data.primitive == Primitive::lines;
  if (apart && length_of_path(data) % corners != 0) {
    return fault(length_of_path(data), " corners do not make primitives of ", corners, " each");
  }
  return {};
}

Result<void> check_values(const VertexData& data) {
  for (std::size_t i = 0; i < data.indices.size(); ++i) {
    if (data.indices[i] < data.positions.size()) continue;
    return Error(codes::index_outside_vertices, {},
                 concat("index ", i, " is ", data.indices[i], ", but the array has ",
                        count_of(std::ssize(data.positions), "position")));
  }
  for (std::size_t i = 0; i < data.positions.size(); ++i) {
    if (affine::is_finite(data.positions[i]) &&
        (data.uvs.empty() || affine::is_finite(data.uvs[i]))) {
      continue;
    }
    return Error(codes::coordinate_not_finite, {},
                 concat("the position or UV of vertex ", i, " is NaN or infinite"));
  }
  return {};
}

// Lists the corners of each triangle, line or point on its own.
void expand_primitives(const VertexData& data, std::vector<std::uint32_t>& indices) {
  const auto add = [&](auto... steps) {
    (indices.push_back(data.indices.empty() ? static_cast<std::uint32_t>(steps)
                                            : data.indices[steps]),
     ...);
  };
  const std::size_t length = length_of_path(data);
  for (std::size_t i = 0; i < length; ++i) {
    switch (data.primitive) {
      case Primitive::triangle_strip:
        if (i >= 2) add(i - 2 + i % 2, i - 1 - i % 2, i);
        break;
      case Primitive::triangle_fan:
        if (i >= 2) add(0U, i - 1, i);
        break;
      case Primitive::line_strip:
      case Primitive::line_loop:
        if (i >= 1) add(i - 1, i);
        break;
      default: add(i);
    }
  }
  if (data.primitive == Primitive::line_loop && length > 2) add(length - 1, 0U);
}

// The result stays perpendicular to the shape's outline, and keeps its z.
Normal transformed_normal(Normal normal, const Transform& map) {
  const Vec2 way{map.y_axis.y * normal.x - map.x_axis.y * normal.y,
                 map.x_axis.x * normal.y - map.y_axis.x * normal.x};
  const double length = affine::length_of(way);
  if (length == 0) return normal;
  const double factor =
      std::copysign(affine::length_of({normal.x, normal.y}) / length, affine::area_of(map));
  return {static_cast<float>(way.x * factor), static_cast<float>(way.y * factor), normal.z};
}

// How the ends of a line, or a point taken twice, move to become the corners of a quad. A line is
// one pixel thick along the axis that it moves less on, so each column or row gets one pixel.
std::array<Vec2, 4> thickening(Vec2 along, bool point) {
  if (point) return {{{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}}};
  const Vec2 half = std::abs(along.x) >= std::abs(along.y) ? Vec2{0, 0.5F} : Vec2{0.5F, 0};
  return {half * -1, half * -1, half, half};
}

}  // namespace

Result<VertexArray> VertexArray::create(const VertexData& data) {
  VertexArray array;
  ASSET_CHECK(array.assign(data));
  return array;
}

Result<void> VertexArray::assign(const VertexData& data) {
  ASSET_CHECK(check_lengths(data));
  ASSET_CHECK(check_values(data));
  texture_ = data.texture;
  corners_ = corners_per_primitive(data.primitive);
  vertices_.clear();
  for (std::size_t i = 0; i < data.positions.size(); ++i) {
    Vertex& vertex = vertices_.emplace_back(Vertex{data.positions[i]});
    if (!data.uvs.empty()) vertex.uv = data.uvs[i];
    if (!data.colors.empty()) vertex.color = data.colors[i];
    premultiply({&vertex.color, 1});
  }
  normals_.assign(data.normals.begin(), data.normals.end());
  indices_.clear();
  expand_primitives(data, indices_);
  return {};
}

void DrawContext::draw_vertices(const VertexArray& array, std::int64_t z) {
  if (array.indices_.empty()) return;
  Recording& into = *recording_;
  std::vector<std::uint32_t>& indices = into.layer().mesh_indices;
  const std::size_t first_index = indices.size();
  const Transform map = transform();
  const auto add_indices = [&](std::span<const std::uint32_t> from_next_vertex) {
    const auto base = static_cast<std::uint32_t>(into.vertices.size());
    indices.resize(indices.size() + from_next_vertex.size());
    std::uint32_t* out = &indices[indices.size() - from_next_vertex.size()];
    for (const std::uint32_t index : from_next_vertex) *out++ = base + index;
  };
  bool finite = true;
  const auto add_vertex = [&](std::size_t i, Vec2 shift) {
    const Vertex& vertex = array.vertices_[i];
    const Vec2 position = affine::map_point(map, vertex.position) + shift;
    finite = finite && affine::is_finite(position);
    into.vertices.push_back({position, vertex.uv, tinted(vertex.color, into.current.color)},
                            no_frame);
    if (!array.normals_.empty()) into.normals.push_back(transformed_normal(array.normals_[i], map));
  };

  if (!array.normals_.empty()) into.normals.resize(into.vertices.size());
  if (array.corners_ == 3) {
    add_indices(array.indices_);
    for (std::size_t i = 0; i < array.vertices_.size(); ++i) add_vertex(i, {});
  } else {
    for (std::size_t i = 0; i < array.indices_.size(); i += array.corners_) {
      const std::uint32_t from = array.indices_[i];
      const std::uint32_t to = array.indices_[i + array.corners_ - 1];
      const Vec2 along = array.vertices_[to].position - array.vertices_[from].position;
      const auto shifts = thickening(affine::map_vector(map, along), array.corners_ == 1);
      const std::array ends{from, to, to, from};
      add_indices(quad_indices);
      for (std::size_t corner = 0; corner < 4; ++corner) add_vertex(ends[corner], shifts[corner]);
    }
  }
  finite ? into.add_mesh(first_index, array.texture_, z) : into.fail_not_finite("a vertex array");
}

}  // namespace asset
