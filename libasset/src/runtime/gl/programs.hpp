#pragma once

#include <asset/core/result.hpp>
#include <asset/draw/transform.hpp>

#include "draw/effect_plan.hpp"
#include "gl/objects.hpp"

// Each program reads texture unit 0. Its setters require that it is in use.
namespace asset::gl {

/// Draws `Vertex`es, whose fields are attributes 0, 1 and 2.
class TriangleProgram {
 public:
  [[nodiscard]] static Result<TriangleProgram> create();
  /// Positions are divided by `divisor` to get target pixels.
  void use(Size target, int divisor) const;
  void set_sampling(Sampling sampling) const;
  void set_premultiplied(bool premultiplied) const;

 private:
  Object program_;
  GLint target_ = -1;
  GLint scale_ = -1;
  GLint lean_ = -1;
  GLint straight_ = -1;
};

/// Covers the target with the light layer.
class LightProgram {
 public:
  [[nodiscard]] static Result<LightProgram> create();
  void draw(Size target, Size light, int divisor) const;

 private:
  Object program_;
  GLint target_ = -1;
  GLint box_ = -1;
  GLint covered_ = -1;
};

/// Draws an effect from a copy of the target, which lies at the bottom left of its texture.
class EffectProgram {
 public:
  [[nodiscard]] static Result<EffectProgram> create();
  void draw(Size target, const EffectPlan& plan) const;

 private:
  Object program_;
};

}  // namespace asset::gl
