#pragma once

#include <asset/game/sprites.hpp>
#include <map>

#include "game/page_texture.hpp"

namespace asset {

/// Makes the texture of a page. It is a parameter, so that a program whose host decodes the pages
/// links no decoder.
using PageLoader = decltype(&load_page_texture);

struct SpritesAccess {
  /// `load_sprites` with `load_page` for its pages, also those of companions and reloads.
  [[nodiscard]] static Result<Sprites> load(Backend& backend, const std::filesystem::path& manifest,
                                            const LoadOptions& options, PageLoader load_page);
  /// Keeps the current textures alive through reloads.
  [[nodiscard]] static std::shared_ptr<const void> keep_textures(const Sprites& sprites) noexcept;
};

/// The result of one load. It lives on after a reload, while characters still show it.
struct Sprites::Version {
  Version(Backend& owner, Atlas loaded, std::vector<Texture> textures)
      : backend(owner), atlas(std::move(loaded)), pages(std::move(textures)) {}
  Version(const Version&) = delete;
  Version& operator=(const Version&) = delete;
  ~Version() {
    for (const Texture& page : pages) backend.destroy_texture(page.id);
    for (const auto& companion : companions) {
      for (const Texture& page : companion.second) backend.destroy_texture(page.id);
    }
  }

  Backend& backend;
  Atlas atlas;
  std::vector<Texture> pages;
  mutable std::map<std::string, std::vector<Texture>, std::less<>> companions;  ///< Once used.
};

struct Sprites::Shared {
  std::shared_ptr<const Version> current;
  std::filesystem::path manifest{};  ///< Empty for pages that came from memory.
  LoadOptions options{};
  PageLoader load_page = nullptr;
  std::map<std::string, BoundMachine, std::less<>> machines{};  ///< By the name asked for.
};

}  // namespace asset
