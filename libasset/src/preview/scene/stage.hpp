#pragma once

#include <asset/core/callback.hpp>
#include <asset/draw/draw_context.hpp>
#include <asset/game/camera.hpp>
#include <asset/sprite/atlas.hpp>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

namespace asset {
struct Job;
}

namespace asset::view {

/// The context for loading a stage. The backend must outlive the stage.
struct StageSource {
  LoadOptions options;
  Backend& backend;
  LogSink& warnings;
  Job* builder = nullptr;  ///< Builds the sources that a scene names. Without it, they are refused.
};

/// A point that moves with the art when that is edited.
struct Landmark {
  std::string name;
  Vec2 pixel;
};

/// Receives a line of text for each result of a key press.
using MessageCallback = Callback<std::string_view>;

/// What the viewer shows over time: an atlas, a map, a world, an area or a scene.
class Stage {
 public:
  virtual ~Stage() = default;

  /// The stage's own camera at the current time.
  [[nodiscard]] virtual Camera camera() const = 0;
  /// The pixels that a new window zooms to fit. If empty, it uses `camera()` unchanged.
  [[nodiscard]] virtual RectF bounds() const = 0;
  [[nodiscard]] virtual std::vector<std::string_view> overlays() const = 0;
  /// A reload keeps the view on the nearest of these. Without one, it follows `camera()`.
  [[nodiscard]] virtual std::vector<Landmark> landmarks() const = 0;
  /// What it holds, in a few words.
  [[nodiscard]] virtual std::string summary() const = 0;

  /// The names of the clips or maps that can be shown alone.
  [[nodiscard]] virtual std::vector<std::string_view> parts() const { return {}; }
  /// `name` is one of `parts()`, or empty to show them together.
  virtual void show_part(std::string_view /*name*/) {}

  [[nodiscard]] virtual std::int64_t time_us() const = 0;
  /// The time at which it should start again, or 0 for never.
  [[nodiscard]] virtual std::int64_t loop_us() const { return 0; }
  virtual void advance(std::int64_t elapsed_us, const MessageCallback& on_message = {}) = 0;
  virtual void restart() = 0;

  /// Describes the stage's own keys.
  [[nodiscard]] virtual std::string key_help() const { return {}; }
  /// Returns false if the stage does not use the key.
  virtual bool handle_key(std::string_view /*key*/, bool /*down*/,
                          const MessageCallback& /*on_message*/) {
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
