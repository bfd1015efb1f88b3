#pragma once

#include <asset/core/result.hpp>
#include <asset/draw/draw_list.hpp>
#include <asset/image/image.hpp>
#include <asset/image/texture_data.hpp>
#include <vector>

namespace asset {

/// The work that a backend did for one list.
struct RenderCounts {
  std::uint32_t batches = 0;
  std::uint32_t state_changes = 0;
  std::uint32_t light_passes = 0;
  std::uint32_t frame_copies = 0;  ///< One for each visible effect.
  friend constexpr bool operator==(const RenderCounts&, const RenderCounts&) = default;
};

/// Holds textures, and turns draw lists into pixels.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Takes premultiplied pixels.
  [[nodiscard]] virtual Result<Texture> create_texture(Image pixels) = 0;
  /// Ignores an unknown id.
  virtual void destroy_texture(TextureId id) noexcept = 0;
  /// Blends the list over the target. Skips what it cannot draw, and then returns an error.
  [[nodiscard]] virtual Result<void> render(const DrawList& list) = 0;

  /// Whether `upload_texture` takes the format. A backend that takes none is given pages through
  /// `create_texture` alone, without mipmaps.
  [[nodiscard]] virtual bool supports_format(TextureFormat /*format*/) const noexcept {
    return false;
  }
  /// Stores the blocks and levels as they are. Their alpha may be straight.
  [[nodiscard]] virtual Result<Texture> upload_texture(const TextureData& data);
};

/// Creates a texture for each image, such as the pages of a `LoadedAtlas`; on failure, none.
[[nodiscard]] Result<std::vector<Texture>> create_textures(Backend& backend,
                                                           std::vector<Image> images);

}  // namespace asset
