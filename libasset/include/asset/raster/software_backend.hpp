#pragma once

#include <asset/draw/backend.hpp>
#include <asset/image/image.hpp>
#include <vector>

namespace asset {

/// Draws into an image. It needs no display and produces the same bytes on every machine. It
/// allocates only for the first light and the first effect at a size.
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
  /// Of the last `render`.
  [[nodiscard]] RenderCounts counts() const noexcept { return counts_; }

 private:
  class Pass;
  [[nodiscard]] Image* find_texture(TextureId id) noexcept;

  Image target_;
  std::vector<Image> textures_;  // By id, from 1. Ids are not used again, so a stale one shows.
  Image light_;
  std::vector<Rgba> scratch_;  // Stretched rows of light, or an effect's copy of the frame.
  RenderCounts counts_;
};

}  // namespace asset
