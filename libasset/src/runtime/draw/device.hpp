#pragma once

// What the library's backends share: the order of a frame's work, and their checks.

#include <asset/core/result.hpp>
#include <asset/draw/backend.hpp>

#include "draw/effect_plan.hpp"

namespace asset {

/// A backend while it draws one list.
class Device {
 public:
  virtual ~Device() = default;

  /// Draws into a light layer of `size`, filled with the ambient colour, until `apply_light`.
  [[nodiscard]] virtual Result<void> begin_light(const Lighting& lighting, Size size) = 0;
  /// Multiplies the target's red, green and blue by the light.
  virtual void apply_light() = 0;
  /// Each batch without a command is then passed to `draw_triangles`, in order.
  [[nodiscard]] virtual Result<void> begin_batches(std::span<const Batch> /*batches*/) {
    return {};
  }
  /// Applies until the next call.
  virtual void set_state(const DrawState& state) = 0;
  [[nodiscard]] virtual Result<void> draw_triangles(const Batch& batch) = 0;
  [[nodiscard]] virtual Result<void> draw_effect(const EffectPlan& plan) = 0;
  virtual void draw_custom(CustomDrawing& drawing, CustomCall call) = 0;
};

/// Draws all that it can into a target of `size`, and fails with the first fault.
[[nodiscard]] Result<void> run_list(const DrawList& list, Size size, Device& device,
                                    RenderCounts& counts);

/// `actual_size` is that of the device's texture with the batch's id; empty if there is none.
[[nodiscard]] Result<void> check_batch(const Batch& batch, const DrawList& list, Size actual_size);
[[nodiscard]] Result<void> check_texture_size(Size size, std::int32_t max_side);
/// Fails unless there is a level, and each has the bytes of its size.
[[nodiscard]] Result<void> check_levels(const TextureData& data);

}  // namespace asset
