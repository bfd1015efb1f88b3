#include "gl/objects.hpp"

#include <asset/draw/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "gl/context_state.hpp"
#include "image/texture_formats.hpp"

namespace asset::gl {
namespace {

Result<OwnedTexture> make_levels(TextureFormat format, Size size,
                                 std::span<const void* const> levels) {
  OwnedTexture texture{Object(Object::Kind::texture), size};
  const PlainUpload upload;
  glBindTexture(GL_TEXTURE_2D, texture.object.name());
  const auto count = static_cast<GLint>(levels.size());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, count - 1);
  const GLenum stored_as = traits_of(format).gl_format;
  for (GLint level = 0; level < count; ++level) {
    const Size part = level_size(size, level);
    if (format == TextureFormat::rgba8) {
      glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, part.width, part.height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, levels[level]);
    } else {
      glCompressedTexImage2D(GL_TEXTURE_2D, level, stored_as, part.width, part.height, 0,
                             static_cast<GLsizei>(texture_bytes(format, part)), levels[level]);
    }
  }
  // Calling `glGetError` would clear the game's own errors.
  GLint width = 0;
  glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
  if (width != size.width) {
    return Error(codes::opengl_refused, {},
                 concat("there is no room for a texture of ", size, " px"));
  }
  return texture;
}

}  // namespace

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

// Each format's extension has other names in OpenGL, OpenGL ES and WebGL.
bool is_supported(TextureFormat format) {
  const auto has = epoxy_has_gl_extension;
  if (format == TextureFormat::rgba8) return true;
  if (is_astc(format))
    return has("GL_KHR_texture_compression_astc_ldr") || has("GL_WEBGL_compressed_texture_astc");
  if (format == TextureFormat::bc7)
    return has("GL_ARB_texture_compression_bptc") || has("GL_EXT_texture_compression_bptc");
  return has("GL_EXT_texture_compression_s3tc") || has("GL_WEBGL_compressed_texture_s3tc");
}

Result<OwnedTexture> make_texture(Size size, const Rgba* pixels) {
  return make_levels(TextureFormat::rgba8, size, std::array<const void*, 1>{pixels});
}

Result<OwnedTexture> make_texture(const TextureData& data) {
  std::vector<const void*> levels;
  levels.reserve(data.levels.size());
  for (const auto& level : data.levels) levels.push_back(level.data());
  ASSET_TRY(OwnedTexture texture, make_levels(data.format, data.size, levels));
  texture.premultiplied = data.premultiplied;
  return texture;
}

Object make_sampler(Sampling sampling) {
  Object sampler(Object::Kind::sampler);
  const bool is_nearest = sampling == Sampling::nearest;
  // A texture without mipmaps ends at level 0, so this is bilinear for it.
  glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER,
                      is_nearest ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
  glSamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, is_nearest ? GL_NEAREST : GL_LINEAR);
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
