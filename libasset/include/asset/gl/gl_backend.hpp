#pragma once

#include <algorithm>
#include <asset/draw/backend.hpp>
#include <functional>
#include <memory>
#include <type_traits>

namespace asset {

/// Finds an OpenGL function by its name: `SDL_GL_GetProcAddress`, `glfwGetProcAddress`,
/// `eglGetProcAddress`, or any other callable that returns a pointer.
class GlLoader {
 public:
  /// Asks the OpenGL library that the program has already loaded.
  GlLoader() = default;
  template <class Load>
  requires std::is_pointer_v<std::invoke_result_t<Load, const char*>> GlLoader(Load load)
      : load_([load](const char* name) { return reinterpret_cast<void*>(load(name)); }) {}

  /// Null if there is no such function.
  [[nodiscard]] void* find(const char* name) const;

 private:
  std::function<void*(const char*)> load_;
};

struct GlOptions {
  /// Called only during `create`. Emscripten links the functions directly, and never calls it.
  GlLoader loader{};
  /// If false, `render` keeps only the draw framebuffer and the viewport as they were. That spares
  /// it some thirty queries, which are slow in WebGL.
  bool restores_state = true;
};

/// Draws with OpenGL 3.3, OpenGL ES 3.0 or WebGL 2 in the game's own context, and leaves that
/// context's state as it found it. The context must be current for every call, the destructor
/// included.
class GlBackend final : public Backend {
 public:
  [[nodiscard]] static Result<GlBackend> create(const GlOptions& options = {});
  /// A backend that was moved from may only be assigned to or destroyed.
  GlBackend(GlBackend&&) noexcept;
  GlBackend& operator=(GlBackend&&) noexcept;
  ~GlBackend() override;

  [[nodiscard]] Result<Texture> create_texture(Image pixels) override;
  [[nodiscard]] bool supports_format(TextureFormat format) const noexcept override;
  /// With mipmaps, `Sampling::bilinear` is trilinear.
  [[nodiscard]] Result<Texture> upload_texture(const TextureData& data) override;
  /// Takes ownership of a `GL_TEXTURE_2D` that the game fills itself, with the top row first.
  [[nodiscard]] Texture adopt_texture(unsigned name, Size size, int levels = 1,
                                      bool premultiplied = true);
  void destroy_texture(TextureId id) noexcept override;
  /// Draws into the viewport of the bound draw framebuffer, with (0, 0) at its top left.
  [[nodiscard]] Result<void> render(const DrawList& list) override;

  /// Returns OpenGL's name of a texture, to bind it in the game's own drawing; 0 for an unknown id.
  [[nodiscard]] unsigned texture_name(TextureId id) const noexcept;
  /// Of the last `render`.
  [[nodiscard]] RenderCounts counts() const noexcept;

 private:
  struct Parts;
  explicit GlBackend(std::unique_ptr<Parts> parts) noexcept;

  std::unique_ptr<Parts> parts_;
};

}  // namespace asset
