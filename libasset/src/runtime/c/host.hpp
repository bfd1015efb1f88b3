#pragma once

#include <asset/asset.h>

#include <asset/draw/backend.hpp>
#include <map>
#include <string>

#include "game/sprites_data.hpp"

namespace asset::c {

/// The game's callbacks, as a reader and as a backend that only holds textures.
class Host final : public FileReader, public Backend {
 public:
  Host(const asset_callbacks* callbacks, asset_load_page load_page) noexcept;

  std::unique_ptr<Backend> renderer;  ///< If set, it holds the textures in place of the game.

  void add_file(std::string_view path, std::span<const std::byte> bytes);
  void clear_files() noexcept { files_.clear(); }
  [[nodiscard]] Result<Bytes> read(const std::filesystem::path& path) override;

  [[nodiscard]] Result<Texture> create_texture(Image pixels) override;
  void destroy_texture(TextureId id) noexcept override;
  [[nodiscard]] Result<void> render(const DrawList& /*list*/) override { return {}; }

  /// A `PageLoader` that asks the game. Requires that `host` is a `Host`.
  [[nodiscard]] static Result<Texture> ask_for_page(Backend& host, const StatedImage& stated,
                                                    bool is_premultiplied, std::int32_t mipmaps,
                                                    const LoadOptions& options);

 private:
  asset_callbacks callbacks_{};
  asset_load_page load_page_;
  std::map<std::string, Bytes> files_;
};

}  // namespace asset::c
