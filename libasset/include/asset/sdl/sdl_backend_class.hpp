#pragma once

// `SdlBackend` without SDL's headers. To create one, include <asset/sdl/sdl_backend.hpp>.

#include <asset/draw/backend.hpp>
#include <asset/sdl/sdl_calls.hpp>
#include <memory>

struct SDL_Renderer;

namespace asset {

/// Draws with the game's own `SDL_Renderer`, and leaves its state as it was. It cannot draw
/// effects; docs/runtime.md lists its other limits.
class SdlBackend final : public Backend {
 public:
  /// Fails if `renderer` is null, with SDL's last error as the cause.
  [[nodiscard]] static Result<SdlBackend> create(SDL_Renderer* renderer);
  /// A backend that was moved from may only be assigned to or destroyed.
  SdlBackend(SdlBackend&&) noexcept;
  SdlBackend& operator=(SdlBackend&&) noexcept;
  ~SdlBackend() override;

  [[nodiscard]] Result<Texture> create_texture(Image pixels) override;
  void destroy_texture(TextureId id) noexcept override;
  /// Draws into the viewport of the current render target. Clearing and presenting are the game's.
  [[nodiscard]] Result<void> render(const DrawList& list) override;

  /// Of the viewport, in the renderer's logical pixels: the size for a `Camera`.
  [[nodiscard]] Size size() const;
  /// Of the last `render`.
  [[nodiscard]] RenderCounts counts() const noexcept;

 private:
  struct Parts;
  class Pass;
  explicit SdlBackend(std::unique_ptr<detail::SdlCalls> calls);

  std::unique_ptr<Parts> parts_;
};

}  // namespace asset
