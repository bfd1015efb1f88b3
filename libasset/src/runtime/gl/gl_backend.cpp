#include <asset/gl/gl_backend.hpp>
#include <asset/image/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "draw/device.hpp"
#include "gl/renderer.hpp"

namespace asset {

struct GlBackend::Parts {
  gl::Resources resources;
  RenderCounts counts;
};

GlBackend::GlBackend(std::unique_ptr<Parts> parts) noexcept : parts_(std::move(parts)) {}
GlBackend::GlBackend(GlBackend&&) noexcept = default;
GlBackend& GlBackend::operator=(GlBackend&&) noexcept = default;
GlBackend::~GlBackend() = default;

Result<GlBackend> GlBackend::create(const GlOptions& options) {
  ASSET_TRY(gl::Resources resources, gl::Resources::create(options));
  return GlBackend(std::make_unique<Parts>(Parts{std::move(resources)}));
}

Result<Texture> GlBackend::create_texture(Image pixels) {
  const gl::Driver& driver = *parts_->resources.driver;
  ASSET_CHECK(check_texture_size(pixels.size(), driver.max_texture_side));
  ASSET_TRY(gl::OwnedTexture texture,
            gl::make_texture(driver, pixels.size(), pixels.pixels().data()));
  return parts_->resources.add_texture(std::move(texture));
}

bool GlBackend::supports_format(TextureFormat format) const noexcept {
  return parts_->resources.driver->supports(format);
}

Result<Texture> GlBackend::upload_texture(const TextureData& data) {
  if (!supports_format(data.format)) {
    return Error(codes::decoder_missing, {},
                 concat("this OpenGL does not support ", to_string(data.format)));
  }
  const gl::Driver& driver = *parts_->resources.driver;
  ASSET_CHECK(check_texture_size(data.size, driver.max_texture_side));
  ASSET_CHECK(check_levels(data));
  ASSET_TRY(gl::OwnedTexture texture, gl::make_texture(driver, data));
  return parts_->resources.add_texture(std::move(texture));
}

Texture GlBackend::adopt_texture(unsigned name, Size size, int levels, bool premultiplied) {
  const gl::Driver& driver = *parts_->resources.driver;
  gl::OwnedTexture texture{{driver, gl::Object::Kind::texture, name}, size, premultiplied};
  gl::set_level_count(driver, texture, std::max(levels, 1));
  return parts_->resources.add_texture(std::move(texture));
}

void GlBackend::destroy_texture(TextureId id) noexcept {
  if (gl::OwnedTexture* texture = parts_->resources.find_texture(id)) *texture = {};
}

Result<void> GlBackend::render(const DrawList& list) {
  return gl::render_list(list, parts_->resources, parts_->counts);
}

unsigned GlBackend::texture_name(TextureId id) const noexcept {
  const gl::OwnedTexture* texture = parts_->resources.find_texture(id);
  return texture != nullptr ? texture->object.name() : 0;
}

RenderCounts GlBackend::counts() const noexcept { return parts_->counts; }

}  // namespace asset
