#include "gl/objects.hpp"

#include <asset/draw/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "gl/context_state.hpp"

namespace asset::gl {

Object::Object(Kind kind) : kind_(kind) {
  switch (kind) {
    case Kind::buffer: glGenBuffers(1, &name_); break;
    case Kind::framebuffer: glGenFramebuffers(1, &name_); break;
    case Kind::program: name_ = glCreateProgram(); break;
    case Kind::sampler: glGenSamplers(1, &name_); break;
    case Kind::texture: glGenTextures(1, &name_); break;
    case Kind::vertex_array: glGenVertexArrays(1, &name_); break;
  }
}

Object::~Object() {
  if (name_ == 0) return;
  switch (kind_) {
    case Kind::buffer: glDeleteBuffers(1, &name_); break;
    case Kind::framebuffer: glDeleteFramebuffers(1, &name_); break;
    case Kind::program: glDeleteProgram(name_); break;
    case Kind::sampler: glDeleteSamplers(1, &name_); break;
    case Kind::texture: glDeleteTextures(1, &name_); break;
    case Kind::vertex_array: glDeleteVertexArrays(1, &name_); break;
  }
}

Result<OwnedTexture> make_texture(Size size, const Rgba* pixels) {
  OwnedTexture texture{Object(Object::Kind::texture), size};
  const PlainUpload upload;
  glBindTexture(GL_TEXTURE_2D, texture.object.name());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               pixels);
  // Calling `glGetError` would clear the game's own errors.
  GLint width = 0;
  glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
  if (width != size.width) {
    return Error(codes::opengl_refused, {},
                 concat("there is no room for a texture of ", size, " px"));
  }
  return texture;
}

Object make_sampler(Sampling sampling) {
  Object sampler(Object::Kind::sampler);
  const GLint filter = sampling == Sampling::nearest ? GL_NEAREST : GL_LINEAR;
  glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, filter);
  glSamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, filter);
  glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return sampler;
}

Result<void> RenderTarget::bind(Size size) {
  if (texture_.size != size) {
    ASSET_TRY(OwnedTexture texture, make_texture(size, nullptr));
    Object framebuffer(Object::Kind::framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.name());
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           texture.object.name(), 0);
    if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      return Error(codes::opengl_refused, {},
                   concat("a render target of ", size, " px is not complete"));
    }
    texture_ = std::move(texture);
    framebuffer_ = std::move(framebuffer);
  }
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
  return {};
}

}  // namespace asset::gl
