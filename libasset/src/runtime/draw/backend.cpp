#include <asset/draw/backend.hpp>

namespace asset {

Result<std::vector<Texture>> create_textures(Backend& backend, std::vector<Image> images) {
  std::vector<Texture> textures;
  textures.reserve(images.size());
  for (Image& image : images) {
    const Result<Texture> texture = backend.create_texture(std::move(image));
    if (!texture) {
      for (const Texture& made : textures) backend.destroy_texture(made.id);
      return texture.error();
    }
    textures.push_back(*texture);
  }
  return textures;
}

}  // namespace asset
