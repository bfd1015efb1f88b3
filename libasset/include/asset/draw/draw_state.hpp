#pragma once

#include <asset/image/image.hpp>
#include <cstdint>

namespace asset {

enum class Sampling : std::uint8_t { nearest, bilinear };

/// OpenGL's factors. The source is what is being drawn, and the target what is there.
enum class BlendFactor : std::uint8_t {
  zero,
  one,
  source_color,
  one_minus_source_color,
  target_color,
  one_minus_target_color,
  source_alpha,
  one_minus_source_alpha,
  target_alpha,
  one_minus_target_alpha,
  constant_color,
  one_minus_constant_color,
  constant_alpha,
  one_minus_constant_alpha,
  source_alpha_saturate,  ///< min(source alpha, 1 - target alpha); 1 for alpha itself.
};

/// A pixel becomes source * `source` + target * `target`, in all four channels, premultiplied.
struct Blend {
  BlendFactor source = BlendFactor::one;
  BlendFactor target = BlendFactor::one_minus_source_alpha;
  Rgba constant{};  ///< For the `constant_` factors.

  [[nodiscard]] static constexpr Blend alpha() { return {}; }
  [[nodiscard]] static constexpr Blend additive() { return {BlendFactor::one, BlendFactor::one}; }
  /// Leaves the target as it is where the source is transparent.
  [[nodiscard]] static constexpr Blend multiply() { return {BlendFactor::target_color}; }

  friend constexpr bool operator==(const Blend&, const Blend&) = default;
};

/// What a backend must set before it draws. Within a list, equal states share one address.
struct DrawState {
  Blend blend{};
  Sampling sampling = Sampling::nearest;
  friend constexpr bool operator==(const DrawState&, const DrawState&) = default;
};

/// A frame is colour times light, then highlight, then overlay.
enum class Layer : std::uint8_t { color, light, highlight, overlay };

struct Lighting {
  static constexpr std::int32_t max_divisor = 64;

  Rgba ambient{0, 0, 0, 255};  ///< The light layer's clear colour.
  /// The light layer has the target's size divided by this, and is scaled up bilinearly. Clamped to
  /// [1, `max_divisor`].
  std::int32_t divisor = 1;
  friend constexpr bool operator==(const Lighting&, const Lighting&) = default;
};

}  // namespace asset
