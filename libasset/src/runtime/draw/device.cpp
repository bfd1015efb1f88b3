#include "draw/device.hpp"

#include <algorithm>
#include <asset/draw/codes.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "draw/affine.hpp"

namespace asset {
namespace {

class ListRun {
 public:
  ListRun(Device& device, RenderCounts& counts) : device_(device), counts_(counts) {}

  void draw_layer(std::span<const Batch> batches, Size size, std::int32_t divisor = 1) {
    if (batches.empty() || !note(device_.begin_batches(batches))) return;
    for (const Batch& batch : batches) {
      ++counts_.batches;
      use_state(batch.state != nullptr ? *batch.state : default_state_);
      if (batch.command != nullptr) {
        run_command(*batch.command, size, 1 / static_cast<float>(divisor));
      } else {
        note(device_.draw_triangles(batch));
      }
    }
  }

  void draw_light(std::span<const Batch> batches, Lighting lighting, Size target) {
    const std::int32_t divisor = std::clamp(lighting.divisor, 1, Lighting::max_divisor);
    const Size size{(target.width - 1) / divisor + 1, (target.height - 1) / divisor + 1};
    lighting.divisor = divisor;
    lighting.ambient.a = 255;
    if (!note(device_.begin_light(lighting, size))) return;
    ++counts_.light_passes;
    draw_layer(batches, size, divisor);
    device_.apply_light();
  }

  [[nodiscard]] const Result<void>& result() const { return result_; }

 private:
  static constexpr DrawState default_state_{};

  bool note(const Result<void>& step) {
    if (result_ && !step) result_ = step;
    return step.ok();
  }

  void use_state(const DrawState& state) {
    if (&state == state_) return;
    state_ = &state;
    ++counts_.state_changes;
    device_.set_state(state);
  }

  void run_command(const Command& command, Size size, float scale) {
    const Transform map = affine::compose({{scale, 0}, {0, scale}}, command.transform);
    if (const auto* effect = std::get_if<Effect>(&command.action)) {
      if (const auto plan = plan_effect(*effect, map, command.color, size)) {
        ++counts_.frame_copies;
        note(device_.draw_effect(*plan));
      }
    } else if (CustomDrawing* drawing = std::get<CustomDrawing*>(command.action)) {
      device_.draw_custom(*drawing, {map, command.color, *state_, size});
    }
  }

  Device& device_;
  RenderCounts& counts_;
  const DrawState* state_ = nullptr;
  Result<void> result_;
};

}  // namespace

Result<void> run_list(const DrawList& list, Size size, Device& device, RenderCounts& counts) {
  counts = {};
  ListRun run(device, counts);
  run.draw_layer(list.color, size);
  if (list.lighting && size.area() > 0) run.draw_light(list.light, *list.lighting, size);
  run.draw_layer(list.highlight, size);
  run.draw_layer(list.overlay, size);
  return run.result();
}

Result<void> check_batch(const Batch& batch, const DrawList& list, Size actual_size) {
  const Texture& texture = batch.texture;
  if (texture.id != TextureId::none && (actual_size.area() == 0 || actual_size != texture.size)) {
    return Error(codes::missing_texture, {},
                 concat("the backend has no texture ", static_cast<std::uint32_t>(texture.id),
                        " of ", texture.size, " px"));
  }
  std::uint32_t highest = 0;
  for (const std::uint32_t index : batch.indices) highest = std::max(highest, index);
  if (!batch.indices.empty() && highest >= list.vertices.size()) {
    return Error(codes::index_outside_vertices, {},
                 concat("a list of ", list.vertices.size(), " vertices has the index ", highest));
  }
  return {};
}

Result<void> check_texture_size(Size size, std::int32_t max_side) {
  if (size.area() > 0 && size.area() <= limits::image_pixels &&
      std::max(size.width, size.height) <= max_side) {
    return {};
  }
  return Error(codes::texture_size_invalid, {}, concat("the image is ", size, " px"),
               concat("give it sides from 1 to ", max_side, ", and at most ", limits::image_pixels,
                      " pixels"));
}

Result<void> check_levels(const TextureData& data) {
  bool fits = !data.levels.empty();
  for (std::size_t level = 0; level < data.levels.size(); ++level) {
    fits = fits && (level == 0 || level_size(data.size, level - 1).area() > 1) &&
           data.levels[level].size() == texture_bytes(data.format, level_size(data.size, level));
  }
  if (fits) return {};
  return Error(codes::texture_size_invalid, {},
               concat("the levels do not fit a texture of ", data.size, " px"),
               "give each level the texture_bytes of its level_size");
}

}  // namespace asset
