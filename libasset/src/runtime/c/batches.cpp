#include <bit>
#include <cstddef>

#include "c/handles.hpp"
#include "c/values.hpp"

using namespace asset;
using namespace asset::c;

// The vertices are handed out without a copy.
static_assert(sizeof(asset_vertex) == sizeof(Vertex) &&
              offsetof(asset_vertex, u) == offsetof(Vertex, uv) &&
              offsetof(asset_vertex, r) == offsetof(Vertex, color));

namespace {

/// Only the factors that the C interface can ask for, or that a map's layers use.
std::uint32_t factor_number(BlendFactor factor) noexcept {
  switch (factor) {
    case BlendFactor::one: return ASSET_ONE;
    case BlendFactor::one_minus_source_color: return ASSET_ONE_MINUS_SOURCE_COLOR;
    case BlendFactor::one_minus_source_alpha: return ASSET_ONE_MINUS_SOURCE_ALPHA;
    case BlendFactor::target_color: return ASSET_TARGET_COLOR;
    case BlendFactor::one_minus_target_color: return ASSET_ONE_MINUS_TARGET_COLOR;
    default: assert(factor == BlendFactor::zero); return ASSET_ZERO;
  }
}

asset_draw_list plain_list(const DrawList& list, std::vector<asset_batch>& batches) {
  batches.clear();
  // How many there are depends on the order of the quads, so there is room for one each.
  batches.reserve(std::bit_ceil(list.vertices.size() / 4));
  std::int32_t layer = ASSET_COLOR_LAYER;
  for (const auto layer_batches : {list.color, list.light, list.highlight, list.overlay}) {
    for (const Batch& batch : layer_batches) {
      if (batch.indices.empty()) continue;
      const auto& [blend, sampling] = *batch.state;
      batches.push_back({batch.indices.data(), size_of(batch.indices), layer,
                         static_cast<std::uint32_t>(batch.texture.id), factor_number(blend.source),
                         factor_number(blend.target), sampling == Sampling::bilinear});
    }
    ++layer;
  }
  return {.vertices = reinterpret_cast<const asset_vertex*>(list.vertices.data()),
          .batches = batches.data(),
          .vertex_count = size_of(list.vertices),
          .batch_count = size_of(batches),
          .ambient = list.lighting ? to_c(list.lighting->ambient) : 0,
          .light_divisor = list.lighting ? list.lighting->divisor : 0};
}

}  // namespace

bool asset_frame_finish(asset_frame* frame, asset_draw_list* out) {
  if (out != nullptr) *out = {};
  ASSET_NOT_NULL(frame);
  return guarded([&] {
    Result<void> finished = frame->context.finish();
    if (out != nullptr) *out = plain_list(frame->context.list(), frame->batches);
    return finished;
  });
}
