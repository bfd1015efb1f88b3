#include <asset/core/codes.hpp>

#include "c/codes.hpp"
#include "c/handles.hpp"
#include "c/values.hpp"
#include "core/file_errors.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

struct asset_file {
  const std::filesystem::path& path;
  asset::Bytes bytes{};
  asset::Result<void> status{};
};

namespace asset::c {
namespace {

// For a game that takes no textures. Drawing needs an id that is not `none`.
constexpr TextureId absent_texture{UINT32_MAX};

asset_loader* create_loader(const asset_callbacks* callbacks, asset_load_page callback,
                            PageLoader load_page) {
  return guarded([&]() -> Result<asset_loader*> {
    const auto host = std::make_shared<Host>(callbacks, callback);
    return new asset_loader{host, *host, load_page};
  });
}

}  // namespace

Host::Host(const asset_callbacks* callbacks, asset_load_page load_page) noexcept
    : load_page_(load_page) {
  if (callbacks != nullptr) callbacks_ = *callbacks;
}

void Host::add_file(std::string_view path, std::span<const std::byte> bytes) {
  files_.insert_or_assign(to_utf8(normal_path(path_from_utf8(path))),
                          Bytes(bytes.begin(), bytes.end()));
}

Result<Bytes> Host::read(const std::filesystem::path& path) {
  if (const auto added = files_.find(to_utf8(normal_path(path))); added != files_.end())
    return added->second;
  if (callbacks_.read == nullptr) return DiskFileReader().read(path);
  const std::string name = to_utf8(path);
  asset_file file{path};
  const bool found = callbacks_.read(callbacks_.user, name.c_str(), &file);
  ASSET_CHECK(file.status);
  if (!found) return Error(codes::file_missing, {name}, "no such file");
  return std::move(file.bytes);
}

Result<Texture> Host::create_texture(Image pixels) {
  if (callbacks_.create_texture == nullptr) return Texture{absent_texture, pixels.size()};
  const TextureId id{callbacks_.create_texture(
      callbacks_.user, reinterpret_cast<const std::uint8_t*>(pixels.pixels().data()),
      pixels.width(), pixels.height())};
  if (id != TextureId::none) return Texture{id, pixels.size()};
  return Error(codes::callback_failed, {},
               concat("create_texture returned 0 for an image of ", pixels.size(), " px"));
}

void Host::destroy_texture(TextureId id) noexcept {
  if (callbacks_.destroy_texture != nullptr && id != absent_texture)
    callbacks_.destroy_texture(callbacks_.user, static_cast<std::uint32_t>(id));
}

Result<Texture> Host::ask_for_page(Backend& host, const StatedImage& stated, bool is_premultiplied,
                                   std::int32_t mipmaps, const LoadOptions& /*options*/) {
  const auto& self = static_cast<const Host&>(host);
  if (self.load_page_ == nullptr) return Texture{absent_texture, stated.size};
  std::vector<std::string> paths(stated.files.size());
  std::vector<asset_page_file> files(stated.files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    const PageFile& file = stated.files[i];
    paths[i] = to_utf8(stated.path_of(file));
    files[i] = {paths[i].c_str(), file.format.c_str(), file.crc32.value_or(0)};
  }
  const asset_page page{files.data(),       size_of(files), stated.size.width,
                        stated.size.height, mipmaps,        is_premultiplied};
  const TextureId id{self.load_page_(self.callbacks_.user, &page)};
  if (id != TextureId::none) return Texture{id, stated.size};
  return Error(codes::callback_failed, {paths.front()}, "load_page returned 0");
}

}  // namespace asset::c

using namespace asset;
using namespace asset::c;

asset_loader* asset_loader_create(const asset_callbacks* callbacks) {
  return create_loader(callbacks, nullptr, load_page_texture);
}

asset_loader* asset_loader_create_without_decoder(const asset_callbacks* callbacks,
                                                  asset_load_page load_page) {
  return create_loader(callbacks, load_page, Host::ask_for_page);
}

void asset_loader_free(asset_loader* loader) { delete loader; }

bool asset_loader_add_file(asset_loader* loader, const char* path, const void* bytes, size_t size) {
  ASSET_NOT_NULL(loader, path);
  if (size > 0) ASSET_NOT_NULL(bytes);
  return guarded([&]() -> Result<void> {
    ASSET_CHECK(check_file_size(path_from_utf8(path), size));
    loader->host->add_file(path, {static_cast<const std::byte*>(bytes), size});
    return {};
  });
}

bool asset_loader_clear_files(asset_loader* loader) {
  ASSET_NOT_NULL(loader);
  loader->host->clear_files();
  return true;
}

bool asset_file_append(asset_file* file, const void* bytes, size_t size) {
  ASSET_NOT_NULL(file);
  if (!file->status) return false;
  file->status = Error(codes::invalid_argument);  // Each status stays if the next step fails.
  if (size > 0) ASSET_NOT_NULL(bytes);
  file->status = Error(codes::out_of_memory);
  return guarded([&] {
    // The larger of the two, since the sum may wrap.
    Result<void> fits = check_file_size(file->path, std::max(size, file->bytes.size() + size));
    const auto* first = static_cast<const std::byte*>(bytes);
    if (fits) file->bytes.insert(file->bytes.end(), first, first + size);
    file->status = fits;
    return fits;
  });
}
