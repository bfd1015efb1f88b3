#include <asset/core/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "game/sprites_data.hpp"

namespace asset {

Result<Sprites> Sprites::create(Backend& backend, LoadedAtlas loaded) {
  const auto version =
      std::make_shared<Version>(backend, std::move(loaded.atlas), std::vector<Texture>());
  ASSET_TRY(version->pages, create_textures(backend, std::move(loaded.pages)));
  return Sprites(std::make_shared<Shared>(Shared{version}));
}

Result<Sprites> load_sprites(Backend& backend, const std::filesystem::path& manifest,
                             const LoadOptions& options) {
  return SpritesAccess::load(backend, manifest, options, load_page_texture);
}

Result<Sprites> SpritesAccess::load(Backend& backend, const std::filesystem::path& manifest,
                                    const LoadOptions& options, PageLoader load_page) {
  ASSET_TRY(const Bytes bytes, read_file(manifest, options));
  ASSET_TRY(const Atlas atlas, parse_atlas(bytes, to_utf8(manifest)));
  // It frees the earlier textures if a later page fails.
  const auto version = std::make_shared<Sprites::Version>(backend, atlas, std::vector<Texture>());
  version->pages.reserve(atlas.pages().size());
  for (const Page& page : atlas.pages()) {
    ASSET_TRY(const Texture texture, load_page(backend, {page.files, page.size, manifest},
                                               atlas.files_premultiplied(), page.mipmaps, options));
    version->pages.push_back(texture);
  }
  return Sprites(
      std::make_shared<Sprites::Shared>(Sprites::Shared{version, manifest, options, load_page}));
}

std::shared_ptr<const void> SpritesAccess::keep_textures(const Sprites& sprites) noexcept {
  return sprites.shared_->current;
}

const Atlas& Sprites::atlas() const noexcept { return shared_->current->atlas; }
std::span<const Texture> Sprites::pages() const noexcept { return shared_->current->pages; }

Result<std::span<const Texture>> Sprites::companion_pages(std::string_view name) const {
  const Version& version = *shared_->current;
  auto loaded = version.companions.find(name);
  if (loaded == version.companions.end())
    loaded = version.companions.try_emplace(std::string(name)).first;
  // After a failure, the next call goes on at the page that failed.
  std::vector<Texture>& textures = loaded->second;
  for (const Page& page : atlas().pages().subspan(textures.size())) {
    ASSET_TRY(const StatedImage stated, find_companion(page, name, shared_->manifest));
    if (shared_->load_page == nullptr) {
      return Error(codes::file_missing, {},
                   "sprites that were made in memory have no files of companions",
                   "use load_sprites");
    }
    ASSET_TRY(const Texture texture,
              shared_->load_page(version.backend, stated, true, page.mipmaps, shared_->options));
    textures.push_back(texture);
  }
  return std::span<const Texture>(textures);
}

Result<BoundMachine> Sprites::machine(std::string_view name) const {
  if (const auto found = shared_->machines.find(name); found != shared_->machines.end())
    return found->second;
  ASSET_TRY(BoundMachine bound,
            load_packed_machine(atlas(), shared_->manifest, name, shared_->options.files));
  shared_->machines.emplace(name, bound);
  return bound;
}

Result<void> Sprites::reload() {
  if (shared_->manifest.empty()) return {};
  ASSET_TRY(const Sprites fresh, SpritesAccess::load(shared_->current->backend, shared_->manifest,
                                                     shared_->options, shared_->load_page));
  for (const auto& used : shared_->machines) ASSET_CHECK(fresh.machine(used.first));
  *shared_ = std::move(*fresh.shared_);
  return {};
}

}  // namespace asset
