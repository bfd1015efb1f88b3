#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_opengl.h>

#include <asset/gl/gl_backend.hpp>
#include <asset/raster/software_backend.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "preview/scene/codes.hpp"
#include "preview/viewer/window.hpp"

namespace asset::view {
namespace {

template <auto release>
struct SdlRelease {
  void operator()(auto* handle) const { release(handle); }
};
using OwnedSdlWindow = std::unique_ptr<SDL_Window, SdlRelease<SDL_DestroyWindow>>;

struct SdlVideo {
  SdlVideo() = default;
  SdlVideo(const SdlVideo&) = delete;
  SdlVideo& operator=(const SdlVideo&) = delete;
  ~SdlVideo() { SDL_Quit(); }
};

Result<std::shared_ptr<SdlVideo>> start_video() {
  SDL_SetMainReady();
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  auto video = std::make_shared<SdlVideo>();
  if (SDL_Init(SDL_INIT_VIDEO) != 0)
    return Error(codes::no_window, {}, concat("there is no display (", SDL_GetError(), ')'));
  // Without a display, SDL quietly takes a driver whose windows nobody can see or close.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver == "offscreen" || driver == "dummy")
    return Error(codes::no_window, {}, "there is no display");
  // Or SDL would show the software backend's pixels through OpenGL.
  if (driver == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  SDL_StopTextInput();
  return video;
}

OwnedSdlWindow create_hidden_window(Uint32 flags) {
  return OwnedSdlWindow(SDL_CreateWindow("assetview", SDL_WINDOWPOS_CENTERED,
                                         SDL_WINDOWPOS_CENTERED, 64, 64,
                                         flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE));
}

std::string name_of_key(SDL_Keycode key) {
  switch (key) {
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return "enter";
    case SDLK_LSHIFT:
    case SDLK_RSHIFT: return "shift";
    case SDLK_EQUALS:
    case SDLK_KP_PLUS: return "+";
    case SDLK_KP_MINUS: return "-";
    default: return lower_ascii(SDL_GetKeyName(key));
  }
}

Vec2 as_vec2(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

std::optional<Input> input_of(const SDL_Event& event) {
  using Kind = Input::Kind;
  switch (event.type) {
    case SDL_QUIT: return Input{Kind::quit};
    case SDL_WINDOWEVENT: return Input{Kind::redraw};
    case SDL_KEYDOWN:
      return Input{event.key.repeat != 0 ? Kind::repeat : Kind::press,
                   name_of_key(event.key.keysym.sym)};
    case SDL_KEYUP: return Input{Kind::release, name_of_key(event.key.keysym.sym)};
    case SDL_MOUSEMOTION:
      if (event.motion.state == 0) return std::nullopt;
      return Input{.kind = Kind::drag, .amount = as_vec2(event.motion.xrel, event.motion.yrel)};
    case SDL_MOUSEWHEEL: {
      Point pointer;
      SDL_GetMouseState(&pointer.x, &pointer.y);
      return Input{Kind::wheel, {}, as_vec2(0, event.wheel.y), as_vec2(pointer.x, pointer.y)};
    }
    default: return std::nullopt;
  }
}

class SdlWindow : public Window {
 public:
  SdlWindow(std::shared_ptr<SdlVideo> video, OwnedSdlWindow window)
      : video_(std::move(video)), window_(std::move(window)) {}

  Size desktop_size() const override {
    SDL_Rect usable{0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &usable);
    return {usable.w, usable.h};
  }
  Size size() const override {
    Size size;
    SDL_GetWindowSize(handle(), &size.width, &size.height);
    return {std::max(1, size.width), std::max(1, size.height)};
  }
  void show(const std::string& title, Size size) override {
    SDL_SetWindowTitle(handle(), title.c_str());
    SDL_SetWindowSize(handle(), size.width, size.height);
    SDL_SetWindowPosition(handle(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_ShowWindow(handle());
  }
  // Never waits: what SDL 2.26 sends to wake a waiting window can reach the X server after the
  // window is gone, which ends the process.
  std::optional<Input> next_input() override {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (auto input = input_of(event)) return input;
    }
    return std::nullopt;
  }

 protected:
  SDL_Window* handle() const { return window_.get(); }

 private:
  std::shared_ptr<SdlVideo> video_;
  OwnedSdlWindow window_;
};

class SoftwareWindow final : public SdlWindow {
 public:
  using SdlWindow::SdlWindow;

  Backend& backend() override { return backend_; }
  std::string_view backend_name() const override { return "software"; }
  Result<void> render(DrawContext& context) override {
    if (backend_.target().size() != size()) backend_.target() = Image(size());
    backend_.clear();
    return context.render(backend_);
  }
  Image pixels() const override { return backend_.target(); }
  void present() override {
    SDL_Surface* surface = SDL_GetWindowSurface(handle());
    if (surface == nullptr) return;
    const Image& frame = backend_.target();
    SDL_ConvertPixels(std::min(frame.width(), surface->w), std::min(frame.height(), surface->h),
                      SDL_PIXELFORMAT_RGBA32, frame.pixels().data(), frame.width() * 4,
                      surface->format->format, surface->pixels, surface->pitch);
    SDL_UpdateWindowSurface(handle());
  }

 private:
  SoftwareBackend backend_;
};

using OwnedGlContext = std::unique_ptr<void, SdlRelease<SDL_GL_DeleteContext>>;

// Looked up at run time, so that the program starts on a machine without OpenGL.
#define ASSET_GL_FUNCTION(name) reinterpret_cast<decltype(&(name))>(SDL_GL_GetProcAddress(#name))

class GlWindow final : public SdlWindow {
 public:
  GlWindow(std::shared_ptr<SdlVideo> video, OwnedSdlWindow window, OwnedGlContext context,
           GlBackend backend)
      : SdlWindow(std::move(video), std::move(window)),
        context_(std::move(context)),
        backend_(std::move(backend)) {}

  Backend& backend() override { return backend_; }
  std::string_view backend_name() const override { return "OpenGL"; }
  void show(const std::string& title, Size size) override {
    SdlWindow::show(title, size);
    present();  // Some drivers resize their buffers only on a swap.
  }
  Result<void> render(DrawContext& context) override {
    ASSET_GL_FUNCTION(glViewport)(0, 0, size().width, size().height);
    ASSET_GL_FUNCTION(glClear)(GL_COLOR_BUFFER_BIT);
    return context.render(backend_);
  }
  Image pixels() const override {
    Image frame(size());
    const auto read_pixels = ASSET_GL_FUNCTION(glReadPixels);
    read_pixels(0, 0, frame.width(), frame.height(), GL_RGBA, GL_UNSIGNED_BYTE,
                frame.pixels().data());
    for (std::int32_t y = 0; y < frame.height() / 2; ++y)
      std::ranges::swap_ranges(frame.row(y), frame.row(frame.height() - 1 - y));
    return frame;
  }
  void present() override { SDL_GL_SwapWindow(handle()); }

 private:
  OwnedGlContext context_;
  GlBackend backend_;
};

Result<std::unique_ptr<Window>> open_gl_window(const std::shared_ptr<SdlVideo>& video) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  // Alpha too, since a sky is drawn where the frame is still transparent.
  for (const auto channel :
       {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE, SDL_GL_ALPHA_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  OwnedSdlWindow window = create_hidden_window(SDL_WINDOW_OPENGL);
  OwnedGlContext context(window ? SDL_GL_CreateContext(window.get()) : nullptr);
  if (!context) return Error(codes::no_window, {}, SDL_GetError());
  ASSET_TRY(GlBackend backend, GlBackend::create({.loader = SDL_GL_GetProcAddress}));
  return {
      std::make_unique<GlWindow>(video, std::move(window), std::move(context), std::move(backend))};
}

}  // namespace

Result<std::unique_ptr<Window>> open_window(BackendChoice choice, LogSink& log) {
  ASSET_TRY(const auto video, start_video());
  if (choice != BackendChoice::software) {
    Result<std::unique_ptr<Window>> window = open_gl_window(video);
    if (window) return window;
    const std::string cause =
        concat("there is no OpenGL 3.3 (", window.error().diagnostics().front().cause, ')');
    if (choice == BackendChoice::opengl)
      return Error(codes::no_window, {}, cause, "pass --backend software");
    log.warning(codes::opengl_fallback, {}, cause + ", so the software backend draws");
  }
  OwnedSdlWindow window = create_hidden_window(0);
  if (!window) return Error(codes::no_window, {}, SDL_GetError());
  return {std::make_unique<SoftwareWindow>(video, std::move(window))};
}

}  // namespace asset::view
