#pragma once

#include <asset/draw/backend.hpp>
#include <asset/image/image.hpp>
#include <vector>

namespace asset {

/// Draws into an image. It needs no display, gives the same bytes on every machine, and allocates
/// nothing while it renders. A quad with a corner that is not finite is left out.
class SoftwareBackend final : public Backend {
 public:
  /// The target starts transparent. Requires sides that are not negative.
  explicit SoftwareBackend(Size size = {}) : target_(size) {}

  [[nodiscard]] Result<Texture> create_texture(Image pixels) override;
  void destroy_texture(TextureId id) noexcept override;
  [[nodiscard]] Result<void> render(const DrawList& list) override;

  /// Sets every pixel of the target. Straight alpha.
  void clear(Rgba color = {}) noexcept;
  /// Premultiplied. Assign another image to change its size.
  [[nodiscard]] Image& target() noexcept { return target_; }
  [[nodiscard]] const Image& target() const noexcept { return target_; }

 private:
  [[nodiscard]] Image* find_texture(TextureId id) noexcept;

  Image target_;
  std::vector<Image> textures_;  // By id, from 1. Ids are not used again, so a stale one shows.
};

}  // namespace asset
