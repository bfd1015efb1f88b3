#pragma once

#include <asset/core/result.hpp>
#include <asset/gl/gl_backend.hpp>

#include "gl/constants.hpp"
#include "gl/functions.hpp"

namespace asset::gl {

#ifdef __EMSCRIPTEN__
inline constexpr bool is_webgl = true;
#define ASSET_GL_DECLARE(Returned, name, ...) extern "C" Returned gl##name(__VA_ARGS__);
ASSET_GL_COMMON_FUNCTIONS(ASSET_GL_DECLARE)
ASSET_GL_EMBEDDED_FUNCTIONS(ASSET_GL_DECLARE)
#undef ASSET_GL_DECLARE
#else
inline constexpr bool is_webgl = false;
#endif

/// The functions of one context, and what it can do. A function that it lacks is null.
struct Driver {
#define ASSET_GL_POINTER(Returned, name, ...) Returned(ASSET_GL_CALL* name)(__VA_ARGS__) = nullptr;
#ifdef __EMSCRIPTEN__
// A loader would link the JavaScript of every function that OpenGL has.
#define ASSET_GL_LINKED(Returned, name, ...) static constexpr auto name = gl##name;
  ASSET_GL_COMMON_FUNCTIONS(ASSET_GL_LINKED)
  ASSET_GL_EMBEDDED_FUNCTIONS(ASSET_GL_LINKED)
#undef ASSET_GL_LINKED
#else
  ASSET_GL_COMMON_FUNCTIONS(ASSET_GL_POINTER)
  ASSET_GL_EMBEDDED_FUNCTIONS(ASSET_GL_POINTER)
#endif
  ASSET_GL_NATIVE_FUNCTIONS(ASSET_GL_POINTER)
  ASSET_GL_DESKTOP_FUNCTIONS(ASSET_GL_POINTER)
  ASSET_GL_CLIP_CONTROL_FUNCTIONS(ASSET_GL_POINTER)
#undef ASSET_GL_POINTER

  bool has_es_version = false;
  bool has_fixed_function = false;
  bool has_clip_control = false;
  bool has_s3tc = false;
  bool has_bptc = false;
  bool has_astc = false;
  GLint max_texture_side = 0;

  /// Fails unless the current context is OpenGL 3.3, OpenGL ES 3.0 or later.
  [[nodiscard]] static Result<Driver> load(const GlLoader& loader);

  /// OpenGL ES or WebGL.
  [[nodiscard]] bool is_embedded() const { return is_webgl || has_es_version; }
  [[nodiscard]] bool supports(TextureFormat format) const;
  [[nodiscard]] GLint integer_of(GLenum name) const;
};

}  // namespace asset::gl
