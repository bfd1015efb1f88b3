#include <algorithm>
#include <array>
#include <asset/sdl/codes.hpp>
#include <asset/sdl/sdl_backend_class.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "draw/device.hpp"
#include "sdl/software_renderer.hpp"

namespace asset {
namespace {

// A GPU may resolve a pixel centre on an edge, or between two texels, either way. Moving up and
// left by the smallest step that GPUs resolve gives the result of the other backends.
constexpr Vec2 tie_break{1.0F / 256, 1.0F / 256};

bool is_within_texture(Vec2 uv) {
  constexpr float rounding = 1e-5F;
  return std::min(uv.x, uv.y) >= -rounding && std::max(uv.x, uv.y) <= 1 + rounding;
}

Error unsupported_in_sdl(std::string_view what) {
  return {codes::sdl_unsupported, {}, concat("this SDL renderer cannot draw ", what)};
}

}  // namespace

struct SdlBackend::Parts {
  struct TextureDeleter {
    detail::SdlCalls* calls;
    void operator()(SDL_Texture* texture) const { calls->destroy_texture(texture); }
  };
  using Handle = std::unique_ptr<SDL_Texture, TextureDeleter>;

  struct Entry {
    Size size;
    Handle premultiplied;
    Handle straight{};  ///< Only for the software renderer.
  };

  std::unique_ptr<detail::SdlCalls> calls;
  bool is_software = !calls->has_custom_blending();
  std::vector<Entry> textures{};  // By id, from 1. Ids are not reused.
  Entry light{};
  std::vector<Vertex> triangles{};
  RenderCounts counts{};

  [[nodiscard]] Error failure(std::string_view action) const {
    return {codes::sdl_failed, {}, concat("SDL cannot ", action, " (", calls->last_error(), ')')};
  }

  [[nodiscard]] Result<Handle> create(Size size, const Rgba* pixels) const {
    Handle texture(calls->create_texture(size, pixels), {calls.get()});
    if (texture) return texture;
    return Error(codes::sdl_failed, {},
                 concat("SDL cannot create a texture of ", size, " px (", calls->last_error(), ')'),
                 "pack smaller pages, or free other textures");
  }

  [[nodiscard]] Entry* find(TextureId id) noexcept {
    const auto number = static_cast<std::size_t>(id);
    return number == 0 || number > textures.size() ? nullptr : &textures[number - 1];
  }
};

class SdlBackend::Pass final : public Device {
 public:
  Pass(Parts& parts, const DrawList& list) : parts_(parts), sdl_(*parts.calls), list_(list) {}

  Result<void> begin_light(const Lighting& lighting, Size size) override {
    if (parts_.light.size != size) {
      ASSET_TRY(parts_.light.premultiplied, parts_.create(size, nullptr));
      parts_.light.size = size;
    }
    if (!sdl_.set_target(parts_.light.premultiplied.get(), lighting.ambient))
      return parts_.failure("draw into the light layer");
    divisor_ = static_cast<float>(lighting.divisor);
    return {};
  }

  void apply_light() override {
    sdl_.restore_target();
    const Vec2 end = Vec2{static_cast<float>(parts_.light.size.width),
                          static_cast<float>(parts_.light.size.height)} *
                     std::exchange(divisor_, 1);
    const auto corner = [&](float u, float v) { return Vertex{{u * end.x, v * end.y}, {u, v}}; };
    const std::array quad{corner(0, 0), corner(1, 0), corner(1, 1),
                          corner(0, 0), corner(1, 1), corner(0, 1)};
    SDL_Texture* light = parts_.light.premultiplied.get();
    if (!sdl_.set_state(light, {.sampling = Sampling::bilinear}, sdl::SdlMode::modulate) ||
        !submit(light, parts_.light.size, quad))
      lit_ = parts_.failure("multiply by the light layer");
  }

  void set_state(const DrawState& state) override { state_ = state; }

  Result<void> draw_triangles(const Batch& batch) override {
    const Parts::Entry* held = parts_.find(batch.texture.id);
    ASSET_CHECK(check_batch(batch, list_, held != nullptr ? held->size : Size{}));
    const auto mode = parts_.is_software ? sdl::fixed_mode(state_.blend) : std::nullopt;
    SDL_Texture* texture = nullptr;
    if (held != nullptr)
      texture =
          (mode && sdl::takes_straight_alpha(*mode) ? held->straight : held->premultiplied).get();
    if (std::max(state_.blend.source, state_.blend.target) > BlendFactor::one_minus_target_alpha ||
        (parts_.is_software && !mode) || !sdl_.set_state(texture, state_, mode))
      return unsupported_in_sdl("with these blend factors");

    const bool is_complete = gather_triangles(batch, mode);
    if (!submit(texture, batch.texture.size, parts_.triangles))
      return parts_.failure("draw triangles");
    if (!is_complete) return unsupported_in_sdl("texture coordinates outside 0 to 1");
    return {};
  }

  Result<void> draw_effect(const EffectPlan& /*plan*/) override {
    return unsupported_in_sdl("an effect, which needs a shader");
  }

  void draw_custom(CustomDrawing& drawing, CustomCall call) override { drawing.draw(call); }

  [[nodiscard]] const Result<void>& lit() const { return lit_; }

 private:
  bool submit(SDL_Texture* texture, Size size, std::span<const Vertex> vertices) {
    if (!parts_.is_software) return vertices.empty() || sdl_.draw(texture, vertices);
    bool drawn = true;
    while (drawn && !vertices.empty()) {
      const auto rect = sdl::as_rectangle(vertices, size);
      drawn = rect ? rect->pixels.empty() || sdl_.draw(texture, *rect)
                   : sdl_.draw(texture, vertices.first(3));
      vertices = vertices.subspan(rect ? 6 : 3);
    }
    return drawn;
  }

  // SDL checks every vertex that a call is given, so each batch gets only its own. Returns false if
  // it left a triangle out.
  bool gather_triangles(const Batch& batch, std::optional<sdl::SdlMode> mode) {
    bool is_complete = true;
    const Vec2 shift = !mode && state_.sampling == Sampling::nearest ? tie_break : Vec2{};
    parts_.triangles.clear();
    for (std::size_t i = 0; i + 3 <= batch.indices.size(); i += 3) {
      std::array<Vertex, 3> corners;
      bool is_drawable = true;
      for (std::size_t k = 0; k < corners.size(); ++k) {
        const auto& [position, uv, color] = list_.vertices[batch.indices[i + k]];
        is_drawable &= batch.texture.id == TextureId::none || is_within_texture(uv);
        corners[k] = {position * (1 / divisor_) - shift,
                      {std::clamp(uv.x, 0.0F, 1.0F), std::clamp(uv.y, 0.0F, 1.0F)},
                      color};
      }
      if (mode) sdl::adapt_triangle(corners, *mode);
      if (is_drawable)
        parts_.triangles.insert(parts_.triangles.end(), corners.begin(), corners.end());
      is_complete &= is_drawable;
    }
    return is_complete;
  }

  Parts& parts_;
  detail::SdlCalls& sdl_;
  const DrawList& list_;
  DrawState state_;
  float divisor_ = 1;
  Result<void> lit_;
};

SdlBackend::SdlBackend(std::unique_ptr<detail::SdlCalls> calls)
    : parts_(std::make_unique<Parts>(Parts{std::move(calls)})) {}
SdlBackend::SdlBackend(SdlBackend&&) noexcept = default;
SdlBackend& SdlBackend::operator=(SdlBackend&&) noexcept = default;
SdlBackend::~SdlBackend() = default;

Result<Texture> SdlBackend::create_texture(Image pixels) {
  Parts::Entry texture{pixels.size()};
  ASSET_CHECK(check_texture_size(texture.size, limits::image_side));
  ASSET_TRY(texture.premultiplied, parts_->create(texture.size, pixels.pixels().data()));
  if (parts_->is_software) {
    const Image straight = sdl::straight_texture(std::move(pixels));
    ASSET_TRY(texture.straight, parts_->create(texture.size, straight.pixels().data()));
  }
  parts_->textures.push_back(std::move(texture));
  return Texture{static_cast<TextureId>(parts_->textures.size()), parts_->textures.back().size};
}

void SdlBackend::destroy_texture(TextureId id) noexcept {
  if (Parts::Entry* texture = parts_->find(id)) *texture = {};
}

Result<void> SdlBackend::render(const DrawList& list) {
  Pass pass(*parts_, list);
  ASSET_CHECK(run_list(list, parts_->calls->viewport(true), pass, parts_->counts));
  return pass.lit();
}

Size SdlBackend::size() const { return parts_->calls->viewport(false); }
RenderCounts SdlBackend::counts() const noexcept { return parts_->counts; }

}  // namespace asset
