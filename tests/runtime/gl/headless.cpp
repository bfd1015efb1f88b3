#include "runtime/gl/headless.hpp"

#include <array>
#include <cstdlib>

#include "support/catch.hpp"

// Mesa keeps some memory until the program ends, and is unloaded before a leak can be traced to it.
extern "C" const char* __lsan_default_options() { return "detect_leaks=0"; }

namespace asset::test {

HeadlessContext::HeadlessContext(Profile profile) {
  INFO("these tests need Mesa's EGL: run scripts/install-packages test");
  // Otherwise Mesa gives the latest OpenGL ES that it has, and allows what 3.0 does not.
  setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
  display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  REQUIRE(eglInitialize(display_, nullptr, nullptr));
  const bool embedded = profile == Profile::embedded;
  REQUIRE(eglBindAPI(embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API));

  const std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                          EGL_OPENGL_BIT,   EGL_ALPHA_SIZE,  8,
                          EGL_NONE};
  EGLint found = 0;
  REQUIRE(eglChooseConfig(display_, wanted.data(), &config_, 1, &found));
  REQUIRE(found == 1);
  const std::array version{EGL_CONTEXT_MAJOR_VERSION,
                           3,
                           EGL_CONTEXT_MINOR_VERSION,
                           embedded ? 0 : 3,
                           embedded ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                           profile == Profile::core ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                                    : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                           EGL_NONE};
  context_ = eglCreateContext(display_, config_, EGL_NO_CONTEXT, version.data());
  REQUIRE(context_ != EGL_NO_CONTEXT);
  REQUIRE(eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_));
}

HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  if (surface_ != EGL_NO_SURFACE) eglDestroySurface(display_, surface_);
  eglDestroyContext(display_, context_);
}

void HeadlessContext::open_window(Size size) {
  const std::array sides{EGL_WIDTH, size.width, EGL_HEIGHT, size.height, EGL_NONE};
  surface_ = eglCreatePbufferSurface(display_, config_, sides.data());
  REQUIRE(eglMakeCurrent(display_, surface_, surface_, context_));
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  constexpr GLenum back = GL_BACK;
  glDrawBuffers(1, &back);
  glReadBuffer(GL_BACK);
  glViewport(0, 0, size.width, size.height);
}

void bind_framebuffer(Size size, int samples, GLenum format) {
  GLuint pixels = 0;
  glGenRenderbuffers(1, &pixels);
  glBindRenderbuffer(GL_RENDERBUFFER, pixels);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
  glViewport(0, 0, size.width, size.height);
}

void clear_framebuffer(Rgba color) {
  glClearColor(color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, color.a / 255.0F);
  glClear(GL_COLOR_BUFFER_BIT);
}

void resolve_framebuffer(Size size, GLenum format) {
  GLint drawn = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn);
  bind_framebuffer(size, 0, format);
  glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Image read_framebuffer(Size size) {
  // By way of a plain framebuffer, since a multisampled one cannot be read.
  GLint drawn = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
  resolve_framebuffer(size);
  GLint copy = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &copy);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, copy);
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    glReadPixels(0, size.height - 1 - y, size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.row(y).data());
  }
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn);
  return image;
}

}  // namespace asset::test
