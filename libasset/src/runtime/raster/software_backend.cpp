#include <algorithm>
#include <asset/raster/software_backend.hpp>

#include "core/limits.hpp"
#include "core/try.hpp"
#include "draw/device.hpp"
#include "raster/effects.hpp"
#include "raster/light.hpp"
#include "raster/triangles.hpp"

namespace asset {

class SoftwareBackend::Pass final : public Device {
 public:
  Pass(SoftwareBackend& backend, const DrawList& list)
      : backend_(backend), list_(list), canvas_(&backend.target_) {}

  Result<void> begin_light(const Lighting& lighting, Size size) override {
    canvas_ = &backend_.light_;
    divisor_ = lighting.divisor;
    if (canvas_->size() != size) *canvas_ = Image(size);
    std::fill(canvas_->pixels().begin(), canvas_->pixels().end(), lighting.ambient);
    return {};
  }

  void apply_light() override {
    raster::multiply_by_light(backend_.target_, backend_.light_, divisor_, backend_.scratch_);
    canvas_ = &backend_.target_;
    divisor_ = 1;
  }

  void set_state(const DrawState& state) override { state_ = state; }

  Result<void> draw_triangles(const Batch& batch) override {
    const Image* texture = backend_.find_texture(batch.texture.id);
    ASSET_CHECK(check_batch(batch, list_, texture != nullptr ? texture->size() : Size{}));
    raster::draw_triangles({*canvas_, texture, state_, 1 / static_cast<float>(divisor_)},
                           list_.vertices, batch.indices);
    return {};
  }

  Result<void> draw_effect(const EffectPlan& plan) override {
    raster::draw_effect(*canvas_, plan, backend_.scratch_);
    return {};
  }

  void draw_custom(CustomDrawing& drawing, CustomCall call) override {
    call.pixels = canvas_;
    drawing.draw(call);
  }

 private:
  SoftwareBackend& backend_;
  const DrawList& list_;
  Image* canvas_;
  int divisor_ = 1;
  DrawState state_;
};

Result<Texture> SoftwareBackend::create_texture(Image pixels) {
  const Size size = pixels.size();
  ASSET_CHECK(check_texture_size(size, limits::image_side));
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
  Pass pass(*this, list);
  return run_list(list, target_.size(), pass, counts_);
}

}  // namespace asset
