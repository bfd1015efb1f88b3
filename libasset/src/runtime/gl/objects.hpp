#pragma once

#include <epoxy/gl.h>

#include <array>
#include <asset/core/result.hpp>
#include <asset/draw/draw_state.hpp>
#include <asset/image/image.hpp>
#include <asset/image/texture_data.hpp>
#include <utility>

namespace asset::gl {

[[nodiscard]] inline std::array<GLfloat, 4> shares_of(Rgba color) {
  const auto share = [](std::uint8_t level) { return static_cast<GLfloat>(level) / 255; };
  return {share(color.r), share(color.g), share(color.b), share(color.a)};
}

/// Owns an OpenGL object.
class Object {
 public:
  enum class Kind : std::uint8_t { buffer, framebuffer, program, sampler, texture, vertex_array };

  Object() = default;
  explicit Object(Kind kind);
  Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)), kind_(other.kind_) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    std::swap(kind_, other.kind_);
    return *this;
  }
  ~Object();

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
  Kind kind_{};
};

struct OwnedTexture {
  Object object;
  Size size;
  bool premultiplied = true;
};

[[nodiscard]] bool is_supported(TextureFormat format);

/// Without `pixels`, its content is not defined. Leaves the context's state as it was.
[[nodiscard]] Result<OwnedTexture> make_texture(Size size, const Rgba* pixels);
/// Requires a supported format, and levels that fit their sizes.
[[nodiscard]] Result<OwnedTexture> make_texture(const TextureData& data);
[[nodiscard]] Object make_sampler(Sampling sampling);

/// A texture to draw into. Its rows go upward, as those of a window do.
class RenderTarget {
 public:
  /// Binds it as the draw framebuffer. It is recreated when the size changes.
  [[nodiscard]] Result<void> bind(Size size);

  [[nodiscard]] GLuint framebuffer() const { return framebuffer_.name(); }
  [[nodiscard]] const OwnedTexture& texture() const { return texture_; }

 private:
  OwnedTexture texture_;
  Object framebuffer_;
};

}  // namespace asset::gl
