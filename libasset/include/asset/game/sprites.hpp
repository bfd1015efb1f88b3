#pragma once

#include <asset/anim/machine.hpp>
#include <asset/draw/backend.hpp>
#include <asset/sprite/atlas.hpp>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace asset {

/// An atlas with its textures. Copies share both, and the last user frees the textures. The backend
/// must outlive them all, and not move.
class Sprites {
 public:
  /// Uploads premultiplied pages that are already in memory, such as those of `label_font()`.
  [[nodiscard]] static Result<Sprites> create(Backend& backend, LoadedAtlas loaded);

  // Valid until `reload` succeeds.
  [[nodiscard]] const Atlas& atlas() const noexcept;
  [[nodiscard]] std::span<const Texture> pages() const noexcept;

  /// A texture for each page, of the companion of that name, for the game's own shaders. The first
  /// call loads them. They are valid until `reload` succeeds.
  [[nodiscard]] Result<std::span<const Texture>> companion_pages(std::string_view name) const;

  /// A machine of the atlas's recipe, bound with the recipe's clip prefix. `name` is as for
  /// `load_packed_machine`. The first call reads its file.
  [[nodiscard]] Result<BoundMachine> machine(std::string_view name = {}) const;

  /// Reads the files again, for this and all copies. Each `Character` changes to the new art when
  /// it is next updated. A failure changes nothing. Call it between frames.
  [[nodiscard]] Result<void> reload();

 private:
  struct Version;
  struct Shared;
  friend class Character;
  friend struct SpritesAccess;
  explicit Sprites(std::shared_ptr<Shared> shared) noexcept : shared_(std::move(shared)) {}

  std::shared_ptr<Shared> shared_;
};

/// Loads an atlas, and uploads each page in the first of its formats that the backend supports or
/// that can be decoded. `options` is kept for `machine` and `reload`.
[[nodiscard]] Result<Sprites> load_sprites(Backend& backend, const std::filesystem::path& manifest,
                                           const LoadOptions& options = {});

}  // namespace asset
