#pragma once

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

#include <asset/image/image.hpp>

namespace asset::test {

/// A current context of Mesa's that needs no display. Fails the test if there is none to be had.
class HeadlessContext {
 public:
  enum class Profile { core, compatible, embedded };

  explicit HeadlessContext(Profile profile = Profile::core);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  /// Gives the context a default framebuffer, as a window would, and binds it.
  void open_window(Size size);

 private:
  EGLDisplay display_;
  EGLConfig config_{};
  EGLContext context_;
  EGLSurface surface_ = EGL_NO_SURFACE;
};

using Profile = HeadlessContext::Profile;

/// Binds a new framebuffer, and makes all of it the viewport. It goes with the context.
void bind_framebuffer(Size size, int samples = 0, GLenum format = GL_RGBA8);
void clear_framebuffer(Rgba color);
/// The bound draw framebuffer, from the top down.
[[nodiscard]] Image read_framebuffer(Size size);
/// Resolves the bound draw framebuffer into a new one of `format`, which it binds.
void resolve_framebuffer(Size size, GLenum format = GL_RGBA8);

}  // namespace asset::test
