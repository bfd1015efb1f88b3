#pragma once

#include <asset/game/sprites.hpp>
#include <map>

namespace asset {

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
  std::map<std::string, BoundMachine, std::less<>> machines{};  ///< By the name asked for.
};

}  // namespace asset
