#pragma once

#include <algorithm>
#include <asset/draw/draw_context.hpp>
#include <memory>
#include <optional>
#include <string>

namespace asset::view {

struct Input {
  enum class Kind : std::uint8_t { redraw, quit, press, repeat, release, drag, wheel };
  Kind kind = Kind::redraw;
  std::string key{};  ///< In lower case: `a`, `space`, `f12`.
  Vec2 amount{};      ///< The pixels of a drag; in y, the notches of the wheel.
  Vec2 pointer{};
};

/// A window with a backend that draws into it. It is hidden until `show`.
class Window {
 public:
  virtual ~Window() = default;

  [[nodiscard]] virtual Backend& backend() = 0;
  [[nodiscard]] virtual std::string_view backend_name() const = 0;
  [[nodiscard]] virtual Size desktop_size() const = 0;
  [[nodiscard]] virtual Size size() const = 0;
  virtual void show(const std::string& title, Size size) = 0;

  [[nodiscard]] virtual std::optional<Input> next_input() = 0;

  /// Renders the context's frame over transparency. It should end up opaque.
  [[nodiscard]] virtual Result<void> render(DrawContext& context) = 0;
  /// What was rendered and is not yet presented.
  [[nodiscard]] virtual Image pixels() const = 0;
  virtual void present() = 0;
};

enum class BackendChoice : std::uint8_t { automatic, opengl, software };

/// `automatic` warns and takes the software backend when there is no OpenGL 3.3.
[[nodiscard]] Result<std::unique_ptr<Window>> open_window(BackendChoice choice, LogSink& log);

}  // namespace asset::view
