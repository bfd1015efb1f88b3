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
  /// Each of these that has no command is then given to `draw_triangles`, in order.
  [[nodiscard]] virtual Result<void> begin_batches(std::span<const Batch> /*batches*/) {
    return {};
  }
  /// Holds until it is called again.
  virtual void set_state(const DrawState& state) = 0;
  [[nodiscard]] virtual Result<void> draw_triangles(const Batch& batch) = 0;
  [[nodiscard]] virtual Result<void> draw_effect(const EffectPlan& plan) = 0;
  virtual void draw_custom(CustomDrawing& drawing, CustomCall call) = 0;
};

/// Draws all that it can into a target of `size`, and fails with the first fault.
[[nodiscard]] Result<void> run_list(const DrawList& list, Size size, Device& device,
                                    RenderCounts& counts);

/// `held` is the size of the device's texture of the batch's id; empty if it has none.
[[nodiscard]] Result<void> check_batch(const Batch& batch, const DrawList& list, Size held);
[[nodiscard]] Result<void> check_texture_size(Size size, std::int32_t max_side);

}  // namespace asset
