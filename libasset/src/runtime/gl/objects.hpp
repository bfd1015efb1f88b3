#pragma once

#include <array>
#include <asset/core/result.hpp>
#include <asset/draw/draw_state.hpp>
#include <asset/image/image.hpp>
#include <asset/image/texture_data.hpp>
#include <utility>

#include "gl/driver.hpp"

namespace asset::gl {

[[nodiscard]] inline std::array<GLfloat, 4> shares_of(Rgba color) {
  const auto share = [](std::uint8_t level) { return static_cast<GLfloat>(level) / 255; };
  return {share(color.r), share(color.g), share(color.b), share(color.a)};
}

/// Owns an OpenGL object, and borrows the driver.
class Object {
 public:
  enum class Kind : std::uint8_t { buffer, framebuffer, program, sampler, texture, vertex_array };

  Object() = default;
  Object(const Driver& gl, Kind kind);
  Object(const Driver& gl, Kind kind, GLuint name) : gl_(&gl), name_(name), kind_(kind) {}
  Object(Object&& other) noexcept
      : gl_(other.gl_), name_(std::exchange(other.name_, 0)), kind_(other.kind_) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(gl_, other.gl_);
    std::swap(name_, other.name_);
    std::swap(kind_, other.kind_);
    return *this;
  }
  ~Object();

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  const Driver* gl_ = nullptr;
  GLuint name_ = 0;
  Kind kind_{};
};

struct OwnedTexture {
  Object object;
  Size size;
  bool premultiplied = true;
};

/// Without `pixels`, its content is not defined. Leaves the context's state as it was.
[[nodiscard]] Result<OwnedTexture> make_texture(const Driver& gl, Size size, const Rgba* pixels,
                                                GLenum stored_as = GL_RGBA8);
/// Requires a supported format, and levels that fit their sizes.
[[nodiscard]] Result<OwnedTexture> make_texture(const Driver& gl, const TextureData& data);
void set_level_count(const Driver& gl, const OwnedTexture& texture, GLint count);
[[nodiscard]] Object make_sampler(const Driver& gl, Sampling sampling);

/// A texture to draw into. Its rows go upward, as those of a window do.
class RenderTarget {
 public:
  /// Binds it as the draw framebuffer. It is recreated when the size or format changes.
  [[nodiscard]] Result<void> bind(const Driver& gl, Size size, GLenum format = GL_RGBA8);

  [[nodiscard]] GLuint framebuffer() const { return framebuffer_.name(); }
  [[nodiscard]] const OwnedTexture& texture() const { return texture_; }

 private:
  OwnedTexture texture_;
  Object framebuffer_;
  GLenum format_ = GL_NONE;
};

}  // namespace asset::gl
