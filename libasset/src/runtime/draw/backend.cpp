#include <asset/draw/backend.hpp>
#include <asset/image/codes.hpp>

namespace asset {

Result<Texture> Backend::upload_texture(const TextureData& /*data*/) {
  return Error(codes::decoder_missing, {}, "the backend takes no compressed textures or mipmaps");
}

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
