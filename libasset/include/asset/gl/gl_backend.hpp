#pragma once

#include <algorithm>
#include <asset/draw/backend.hpp>
#include <memory>

namespace asset {

/// Draws with OpenGL 3.3 in the game's own context, core or compatible, and leaves that context's
/// state as it found it. The context must be current for every call, the destructor included.
class GlBackend final : public Backend {
 public:
  [[nodiscard]] static Result<GlBackend> create();
  /// A backend that was moved from may only be assigned to or destroyed.
  GlBackend(GlBackend&&) noexcept;
  GlBackend& operator=(GlBackend&&) noexcept;
  ~GlBackend() override;

  [[nodiscard]] Result<Texture> create_texture(Image pixels) override;
  [[nodiscard]] bool supports_format(TextureFormat format) const noexcept override;
  /// With mipmaps, `Sampling::bilinear` is trilinear.
  [[nodiscard]] Result<Texture> upload_texture(const TextureData& data) override;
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
