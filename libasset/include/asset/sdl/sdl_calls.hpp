#pragma once

// Internal to `SdlBackend`.

#include <asset/core/geometry.hpp>
#include <asset/draw/draw_state.hpp>
#include <asset/draw/vertex.hpp>
#include <optional>
#include <span>

struct SDL_Texture;

namespace asset::detail {

/// The blend modes that every SDL renderer has. `blend` and `add` take straight alpha.
enum class SdlMode : std::uint8_t { none, blend, add, modulate, multiply };

/// Texels that are mirrored, then turned a quarter clockwise if `rotated`, and fill `pixels`.
struct SdlRect {
  Rect texels;
  Rect pixels;
  Rgba color{};
  bool flip_x = false;
  bool flip_y = false;
  bool rotated = false;
};

/// The calls that the backend makes to SDL. They are implemented in a header, and so are compiled
/// with the game's own version of SDL; the library links none. A failure returns false or null.
class SdlCalls {
 public:
  virtual ~SdlCalls() = default;

  [[nodiscard]] virtual const char* last_error() const = 0;
  /// The viewport, in the units that drawing uses. `round_up` covers a last, partial pixel.
  [[nodiscard]] virtual Size viewport(bool round_up) const = 0;
  [[nodiscard]] virtual bool has_custom_blending() = 0;

  /// Without `pixels`, makes a render target.
  [[nodiscard]] virtual SDL_Texture* create_texture(Size size, const Rgba* pixels) = 0;
  virtual void destroy_texture(SDL_Texture* texture) noexcept = 0;

  /// Draws into `target`, cleared to `color`, until `restore_target`.
  [[nodiscard]] virtual bool set_target(SDL_Texture* target, Rgba color) = 0;
  virtual void restore_target() = 0;

  /// Blends by `mode` if there is one, and else by the factors of `state`.
  [[nodiscard]] virtual bool set_state(SDL_Texture* texture, const DrawState& state,
                                       std::optional<SdlMode> mode) = 0;
  /// Three vertices per triangle, with the state that was set last.
  [[nodiscard]] virtual bool draw(SDL_Texture* texture, std::span<const Vertex> vertices) = 0;
  [[nodiscard]] virtual bool draw(SDL_Texture* texture, const SdlRect& rect) = 0;
};

}  // namespace asset::detail
