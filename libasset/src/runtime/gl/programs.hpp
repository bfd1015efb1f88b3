#pragma once

#include <asset/core/result.hpp>
#include <asset/draw/transform.hpp>

#include "draw/effect_plan.hpp"
#include "gl/canvas.hpp"

// Each program reads texture unit 0. Its setters require that it is in use.
namespace asset::gl {

/// Draws `Vertex`es, whose fields are attributes 0, 1 and 2.
class TriangleProgram {
 public:
  /// Leaves the program in use.
  [[nodiscard]] static Result<TriangleProgram> create(const Driver& gl);
  /// Positions are divided by `divisor` to get target pixels.
  void use(const Driver& gl, Size target, int divisor) const;
  void set_sampling(const Driver& gl, Sampling sampling) const;
  void set_premultiplied(const Driver& gl, bool premultiplied) const;
  /// Multiplies each pixel before it is blended.
  void set_factor(const Driver& gl, const std::array<GLfloat, 4>& factor) const;

 private:
  Object program_;
  GLint target_ = -1;
  GLint scale_ = -1;
  GLint lean_ = -1;
  GLint straight_ = -1;
  GLint factor_ = -1;
};

/// Covers the target with the light layer.
class LightProgram {
 public:
  [[nodiscard]] static Result<LightProgram> create(const Driver& gl);
  void draw(const Driver& gl, Size target, Size light, int divisor) const;

 private:
  Object program_;
  GLint target_ = -1;
  GLint box_ = -1;
  GLint covered_ = -1;
};

/// Draws an effect from the copy that `copy_canvas` made of the target.
class EffectProgram {
 public:
  [[nodiscard]] static Result<EffectProgram> create(const Driver& gl);
  void draw(const Driver& gl, const Canvas& target, const EffectPlan& plan) const;

 private:
  Object program_;
};

}  // namespace asset::gl
