#include "gl/objects.hpp"

#include <asset/draw/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "gl/context_state.hpp"
#include "image/texture_formats.hpp"

namespace asset::gl {
namespace {

// These fill the bound texture, and return whether it got its storage. Calling `glGetError` would
// clear the game's own errors. OpenGL 3.3 has no immutable storage, and ES 3.0 no query of a level.

bool define_levels(const Driver& gl, GLenum stored_as, TextureFormat format, Size size,
                   std::span<const void* const> levels) {
  for (GLint level = 0; level < std::ssize(levels); ++level) {
    const Size part = level_size(size, level);
    if (format == TextureFormat::rgba8) {
      gl.TexImage2D(GL_TEXTURE_2D, level, stored_as, part.width, part.height, 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, levels[level]);
    } else {
      gl.CompressedTexImage2D(GL_TEXTURE_2D, level, stored_as, part.width, part.height, 0,
                              static_cast<GLsizei>(texture_bytes(format, part)), levels[level]);
    }
  }
  GLint width = 0;
  gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
  return width == size.width;
}

bool store_levels(const Driver& gl, GLenum stored_as, TextureFormat format, Size size,
                  std::span<const void* const> levels) {
  gl.TexStorage2D(GL_TEXTURE_2D, static_cast<GLsizei>(levels.size()), stored_as, size.width,
                  size.height);
  GLint stored = 0;
  gl.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_IMMUTABLE_FORMAT, &stored);
  if (stored == 0) return false;
  for (GLint level = 0; level < std::ssize(levels) && levels[level] != nullptr; ++level) {
    const Size part = level_size(size, level);
    if (format == TextureFormat::rgba8) {
      gl.TexSubImage2D(GL_TEXTURE_2D, level, 0, 0, part.width, part.height, GL_RGBA,
                       GL_UNSIGNED_BYTE, levels[level]);
    } else {
      gl.CompressedTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, part.width, part.height, stored_as,
                                 static_cast<GLsizei>(texture_bytes(format, part)), levels[level]);
    }
  }
  return true;
}

void bind_with_levels(const Driver& gl, const OwnedTexture& texture, GLint count) {
  gl.BindTexture(GL_TEXTURE_2D, texture.object.name());
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, count - 1);
}

Result<OwnedTexture> make_levels(const Driver& gl, GLenum stored_as, TextureFormat format,
                                 Size size, std::span<const void* const> levels) {
  OwnedTexture texture{Object(gl, Object::Kind::texture), size};
  const PlainUpload upload(gl);
  bind_with_levels(gl, texture, static_cast<GLint>(levels.size()));
  if (gl.is_embedded() ? store_levels(gl, stored_as, format, size, levels)
                       : define_levels(gl, stored_as, format, size, levels))
    return texture;
  return Error(codes::opengl_refused, {},
               concat("there is no room for a texture of ", size, " px"));
}

}  // namespace

Object::Object(const Driver& gl, Kind kind) : gl_(&gl), kind_(kind) {
  switch (kind) {
    case Kind::buffer: gl.GenBuffers(1, &name_); break;
    case Kind::framebuffer: gl.GenFramebuffers(1, &name_); break;
    case Kind::program: name_ = gl.CreateProgram(); break;
    case Kind::sampler: gl.GenSamplers(1, &name_); break;
    case Kind::texture: gl.GenTextures(1, &name_); break;
    case Kind::vertex_array: gl.GenVertexArrays(1, &name_); break;
  }
}

Object::~Object() {
  if (name_ == 0) return;
  switch (kind_) {
    case Kind::buffer: gl_->DeleteBuffers(1, &name_); break;
    case Kind::framebuffer: gl_->DeleteFramebuffers(1, &name_); break;
    case Kind::program: gl_->DeleteProgram(name_); break;
    case Kind::sampler: gl_->DeleteSamplers(1, &name_); break;
    case Kind::texture: gl_->DeleteTextures(1, &name_); break;
    case Kind::vertex_array: gl_->DeleteVertexArrays(1, &name_); break;
  }
}

Result<OwnedTexture> make_texture(const Driver& gl, Size size, const Rgba* pixels,
                                  GLenum stored_as) {
  return make_levels(gl, stored_as, TextureFormat::rgba8, size, std::array<const void*, 1>{pixels});
}

Result<OwnedTexture> make_texture(const Driver& gl, const TextureData& data) {
  std::vector<const void*> levels;
  levels.reserve(data.levels.size());
  for (const auto& level : data.levels) levels.push_back(level.data());
  ASSET_TRY(OwnedTexture texture,
            make_levels(gl, traits_of(data.format).gl_format, data.format, data.size, levels));
  texture.premultiplied = data.premultiplied;
  return texture;
}

void set_level_count(const Driver& gl, const OwnedTexture& texture, GLint count) {
  const GLint bound = gl.integer_of(GL_TEXTURE_BINDING_2D);
  bind_with_levels(gl, texture, count);
  gl.BindTexture(GL_TEXTURE_2D, bound);
}

Object make_sampler(const Driver& gl, Sampling sampling) {
  Object sampler(gl, Object::Kind::sampler);
  const auto set = [&](GLenum name, GLint value) {
    gl.SamplerParameteri(sampler.name(), name, value);
  };
  const bool is_nearest = sampling == Sampling::nearest;
  // A texture without mipmaps ends at level 0, so this is bilinear for it.
  set(GL_TEXTURE_MIN_FILTER, is_nearest ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
  set(GL_TEXTURE_MAG_FILTER, is_nearest ? GL_NEAREST : GL_LINEAR);
  set(GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  set(GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return sampler;
}

Result<void> RenderTarget::bind(const Driver& gl, Size size, GLenum format) {
  if (texture_.size != size || format_ != format) {
    ASSET_TRY(OwnedTexture texture, make_texture(gl, size, nullptr, format));
    Object framebuffer(gl, Object::Kind::framebuffer);
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.name());
    gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                            texture.object.name(), 0);
    if (gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      return Error(codes::opengl_refused, {},
                   concat("a render target of ", size, " px is not complete"));
    }
    texture_ = std::move(texture);
    framebuffer_ = std::move(framebuffer);
    format_ = format;
  }
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
  return {};
}

}  // namespace asset::gl
