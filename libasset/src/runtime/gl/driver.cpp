#include "gl/driver.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten/html5_webgl.h>
#endif

#include <asset/draw/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/texture_formats.hpp"

namespace asset::gl {
namespace {

Error no_context() {
  return {codes::opengl_missing, {}, "this thread has no current OpenGL context"};
}

std::string_view text_of(const GLubyte* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

// 33 for "3.3 Mesa", and 30 for "OpenGL ES 3.0 (WebGL 2.0)".
int number_of_version(std::string_view version) {
  const std::size_t point = version.find('.');
  if (point == 0 || point >= version.size() || point + 1 == version.size()) return 0;
  return 10 * (version[point - 1] - '0') + (version[point + 1] - '0');
}

Result<void> check_version(std::string_view version, Driver& gl) {
  if (version.empty()) return no_context();
  gl.has_es_version = version.starts_with("OpenGL ES");
  if (number_of_version(version) >= (gl.is_embedded() ? 30 : 33)) return {};
  return Error(codes::opengl_missing, {},
               concat("the context is ", in_quotes(version),
                      ", but OpenGL 3.3, OpenGL ES 3.0 or WebGL 2 is needed"));
}

// Each format's extension has other names in OpenGL, OpenGL ES and WebGL.
void read_features(Driver& gl) {
  const GLint count = gl.integer_of(GL_NUM_EXTENSIONS);
  for (GLint i = 0; i < count; ++i) {
    const std::string_view name = text_of(gl.GetStringi(GL_EXTENSIONS, i));
    gl.has_clip_control |= name == "GL_ARB_clip_control";
    gl.has_s3tc |=
        name == "GL_EXT_texture_compression_s3tc" || name == "GL_WEBGL_compressed_texture_s3tc";
    gl.has_bptc |=
        name == "GL_ARB_texture_compression_bptc" || name == "GL_EXT_texture_compression_bptc";
    gl.has_astc |=
        name == "GL_KHR_texture_compression_astc_ldr" || name == "GL_WEBGL_compressed_texture_astc";
  }
  gl.has_fixed_function = !gl.is_embedded() && (gl.integer_of(GL_CONTEXT_PROFILE_MASK) &
                                                GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
  gl.max_texture_side = gl.integer_of(GL_MAX_TEXTURE_SIZE);
}

}  // namespace

#ifdef __EMSCRIPTEN__

Result<Driver> Driver::load(const GlLoader& /*loader*/) {
  if (emscripten_webgl_get_current_context() == 0) return no_context();
  Driver gl;
  ASSET_CHECK(check_version(text_of(GetString(GL_VERSION)), gl));
  read_features(gl);
  return gl;
}

#else

Result<Driver> Driver::load(const GlLoader& loader) {
  Driver gl;
  const char* missing = nullptr;
  const auto find = [&](const char* name) {
    void* const function = loader.find(name);
    if (function == nullptr && missing == nullptr) missing = name;
    return function;
  };
  const auto check_found = [&]() -> Result<void> {
    if (missing == nullptr) return {};
    return Error(codes::opengl_missing, {}, concat("the loader does not find ", missing),
                 "pass the loader of the library that made the context");
  };
#define ASSET_GL_LOAD(Returned, name, ...) \
  gl.name = reinterpret_cast<decltype(gl.name)>(find("gl" #name));
  ASSET_GL_COMMON_FUNCTIONS(ASSET_GL_LOAD)
  ASSET_GL_NATIVE_FUNCTIONS(ASSET_GL_LOAD)
  // Most loaders find nothing without a context, and few functions in an old one.
  if (gl.GetString == nullptr) return no_context();
  const std::string_view version = text_of(gl.GetString(GL_VERSION));
  ASSET_CHECK(check_version(version, gl));
  if (gl.is_embedded()) {
    ASSET_GL_EMBEDDED_FUNCTIONS(ASSET_GL_LOAD)
  } else {
    ASSET_GL_DESKTOP_FUNCTIONS(ASSET_GL_LOAD)
  }
  ASSET_CHECK(check_found());
  read_features(gl);
  gl.has_clip_control |= number_of_version(version) >= 45;
  if (gl.has_clip_control) {
    ASSET_GL_CLIP_CONTROL_FUNCTIONS(ASSET_GL_LOAD)
  }
#undef ASSET_GL_LOAD
  ASSET_CHECK(check_found());
  return gl;
}

#endif

bool Driver::supports(TextureFormat format) const {
  if (format == TextureFormat::rgba8) return true;
  return is_astc(format) ? has_astc : format == TextureFormat::bc7 ? has_bptc : has_s3tc;
}

GLint Driver::integer_of(GLenum name) const {
  GLint value = 0;
  GetIntegerv(name, &value);
  return value;
}

}  // namespace asset::gl
