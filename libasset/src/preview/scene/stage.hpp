#pragma once

#include <asset/core/callback.hpp>
#include <asset/draw/draw_context.hpp>
#include <asset/game/camera.hpp>
#include <asset/sprite/atlas.hpp>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

namespace asset::view {

/// What a stage is loaded with. The backend must outlive the stage.
struct StageSource {
  LoadOptions options;
  Backend& backend;
  LogSink& warnings;
};

/// Told in a line of text what a key has brought about.
using Narrator = Callback<std::string_view>;

/// Something to look at while time passes: an atlas, a map, an area or a scene.
class Stage {
 public:
  virtual ~Stage() = default;

  /// How the stage wants to be seen now.
  [[nodiscard]] virtual Camera camera() const = 0;
  /// The pixels that a window should hold at first; empty when the camera is to be taken as it is.
  [[nodiscard]] virtual RectF bounds() const = 0;
  [[nodiscard]] virtual std::vector<std::string_view> overlays() const = 0;

  [[nodiscard]] virtual std::int64_t time_us() const = 0;
  /// The time at which it should start again, or 0 for never.
  [[nodiscard]] virtual std::int64_t loop_us() const { return 0; }
  virtual void advance(std::int64_t elapsed_us, Narrator narrate = {}) = 0;
  virtual void restart() = 0;

  /// Says what its own keys do.
  [[nodiscard]] virtual std::string key_help() const { return {}; }
  /// False for a key that is not its own.
  virtual bool take_key(std::string_view /*key*/, bool /*down*/, Narrator /*narrate*/) {
    return false;
  }
  /// The direction that clips face, or that events are sent with.
  virtual void aim(Direction direction) = 0;

  /// For a transparent target. `overlay` is one of `overlays()`, or empty.
  /// `text_zoom` scales captions, which belong to the picture and not to the stage.
  [[nodiscard]] virtual Result<void> draw(DrawContext& context, const Camera& camera,
                                          std::string_view overlay, float text_zoom) = 0;
};

/// Draws only where the target is transparent.
inline constexpr Blend blend_behind{BlendFactor::one_minus_target_alpha, BlendFactor::one};

}  // namespace asset::view
