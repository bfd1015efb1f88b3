#include <algorithm>
#include <asset/core/limits.hpp>
#include <asset/draw/codes.hpp>
#include <asset/raster/software_backend.hpp>

#include "core/text.hpp"
#include "raster/quad.hpp"

namespace asset {

Result<Texture> SoftwareBackend::create_texture(Image pixels) {
  const Size size = pixels.size();
  if (size.area() == 0 || std::max(size.width, size.height) > limits::image_side) {
    return Error(codes::texture_size_invalid, {}, concat("the image is ", size, " px"));
  }
  textures_.push_back(std::move(pixels));
  return Texture{static_cast<TextureId>(textures_.size()), size};
}

Image* SoftwareBackend::find_texture(TextureId id) noexcept {
  const auto number = static_cast<std::size_t>(id);
  if (number == 0 || number > textures_.size()) return nullptr;
  Image& texture = textures_[number - 1];
  return texture.pixels().empty() ? nullptr : &texture;
}

void SoftwareBackend::destroy_texture(TextureId id) noexcept {
  if (Image* texture = find_texture(id)) *texture = Image();
}

void SoftwareBackend::clear(Rgba color) noexcept {
  premultiply({&color, 1});
  std::fill(target_.pixels().begin(), target_.pixels().end(), color);
}

Result<void> SoftwareBackend::render(const DrawList& list) {
  Result<void> result;
  for (const Batch& batch : list.batches) {
    if (batch.texture.id == TextureId::none) {
      for (const Quad& quad : batch.quads) raster::fill_quad(target_, quad);
    } else if (const Image* texture = find_texture(batch.texture.id);
               texture != nullptr && texture->size() == batch.texture.size) {
      const DrawState state = batch.state != nullptr ? *batch.state : DrawState{};
      for (const Quad& quad : batch.quads) {
        raster::draw_quad(target_, quad, *texture, state.sampling);
      }
    } else if (result) {
      result =
          Error(codes::missing_texture, {},
                concat("the backend has no texture ", static_cast<std::uint32_t>(batch.texture.id),
                       " of ", batch.texture.size, " px"));
    }
  }
  return result;
}

}  // namespace asset
