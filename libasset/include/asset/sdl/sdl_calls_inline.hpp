#pragma once

// Internal to `SdlBackend`: all that depends on the version of SDL.

#include <asset/sdl/sdl_calls.hpp>
#include <vector>

#if !defined(SDL_MAJOR_VERSION) || !defined(SDL_render_h_)
#error "Include <SDL.h> or <SDL3/SDL.h> before <asset/sdl/sdl_backend.hpp>."
#elif !SDL_VERSION_ATLEAST(2, 0, 18)
#error "asset::sdl needs SDL 2.0.18 or later."
#endif

// The function that SDL 2 or SDL 3 has for a job.
#if SDL_MAJOR_VERSION == 2
#define ASSET_SDL(in_2, in_3) in_2
#else
#define ASSET_SDL(in_2, in_3) in_3
#endif

namespace asset::detail {

class InlineSdlCalls final : public SdlCalls {
 public:
  explicit InlineSdlCalls(SDL_Renderer* renderer) : renderer_(renderer) {
#if SDL_VERSION_ATLEAST(2, 0, 22)
    if (SDL_Window* window = ASSET_SDL(SDL_RenderGetWindow, SDL_GetRenderWindow)(renderer))
      window_id_ = SDL_GetWindowID(window);
#endif
  }

  const char* last_error() const override { return SDL_GetError(); }

  Size viewport(bool round_up) const override {
    SDL_Rect rect{};
    ASSET_SDL(SDL_RenderGetViewport, SDL_GetRenderViewport)(renderer_, &rect);
    // SDL 2 rounds a scaled viewport down.
    const int extra = round_up && ASSET_SDL(scale() != (Vec2{1, 1}), false) ? 1 : 0;
    return {rect.w + extra, rect.h + extra};
  }

  bool has_custom_blending() override {
    const DrawStateGuard guard(renderer_);
    return ok(SDL_SetRenderDrawBlendMode(renderer_,
                                         compose({BlendFactor::target_alpha, BlendFactor::one})));
  }

  SDL_Texture* create_texture(Size size, const Rgba* pixels) override {
    SDL_Texture* texture =
        SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32,
                          pixels != nullptr ? SDL_TEXTUREACCESS_STATIC : SDL_TEXTUREACCESS_TARGET,
                          size.width, size.height);
    if (texture == nullptr || pixels == nullptr ||
        ok(SDL_UpdateTexture(texture, nullptr, pixels, 4 * size.width)))
      return texture;
    SDL_DestroyTexture(texture);
    return nullptr;
  }

  // A game often shuts SDL down before its locals are destroyed, and the textures are gone by then.
  void destroy_texture(SDL_Texture* texture) noexcept override {
    SDL_Window* window = window_id_ != 0 ? SDL_GetWindowFromID(window_id_) : nullptr;
    if (window_id_ == 0 || (window != nullptr && SDL_GetRenderer(window) == renderer_))
      SDL_DestroyTexture(texture);
  }

  bool set_target(SDL_Texture* target, Rgba color) override {
    saved_ = {SDL_GetRenderTarget(renderer_), scale()};
    ASSET_SDL(SDL_RenderGetViewport, SDL_GetRenderViewport)(renderer_, &saved_.viewport);
    ASSET_SDL(SDL_RenderGetClipRect, SDL_GetRenderClipRect)(renderer_, &saved_.clip);
    if (!ok(SDL_SetRenderTarget(renderer_, target))) return false;
    const DrawStateGuard guard(renderer_);
    SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
    SDL_RenderClear(renderer_);
    return true;
  }

  void restore_target() override {
    SDL_SetRenderTarget(renderer_, saved_.target);
#if SDL_MAJOR_VERSION == 2
    // SDL 2 remembers these only for the window.
    if (saved_.target == nullptr) return;
    SDL_RenderSetScale(renderer_, saved_.scale.x, saved_.scale.y);
    SDL_Rect whole{};
    SDL_RenderGetViewport(renderer_, &whole);
    if (!SDL_RectEquals(&whole, &saved_.viewport))
      SDL_RenderSetViewport(renderer_, &saved_.viewport);
    SDL_RenderSetClipRect(renderer_, saved_.clip.w > 0 ? &saved_.clip : nullptr);
#endif
  }

  bool set_state(SDL_Texture* texture, const DrawState& state,
                 std::optional<SdlMode> mode) override {
    constexpr SDL_BlendMode modes[] = {SDL_BLENDMODE_NONE, SDL_BLENDMODE_BLEND, SDL_BLENDMODE_ADD,
                                       SDL_BLENDMODE_MOD, SDL_BLENDMODE_MUL};
    blend_ = mode ? modes[static_cast<int>(*mode)] : compose(state.blend);
    if (texture == nullptr) {
      const DrawStateGuard guard(renderer_);
      return ok(SDL_SetRenderDrawBlendMode(renderer_, blend_));
    }
    const SDL_ScaleMode wanted = state.sampling == Sampling::nearest
                                     ? ASSET_SDL(SDL_ScaleModeNearest, SDL_SCALEMODE_NEAREST)
                                     : ASSET_SDL(SDL_ScaleModeLinear, SDL_SCALEMODE_LINEAR);
    SDL_ScaleMode current = wanted;
    SDL_GetTextureScaleMode(texture, &current);
    if (current != wanted) {
      // Or the change would also apply to triangles that SDL has queued.
      ASSET_SDL(SDL_RenderFlush, SDL_FlushRenderer)(renderer_);
      SDL_SetTextureScaleMode(texture, wanted);
    }
    return ok(SDL_SetTextureBlendMode(texture, blend_));
  }

  bool draw(SDL_Texture* texture, std::span<const Vertex> vertices) override {
    const auto level = [](std::uint8_t byte) {
      return ASSET_SDL(byte, static_cast<float>(byte) / 255);
    };
    converted_.clear();
    for (const auto& [position, uv, color] : vertices) {
      converted_.push_back({{position.x, position.y},
                            {level(color.r), level(color.g), level(color.b), level(color.a)},
                            {uv.x, uv.y}});
    }
    const DrawStateGuard guard(renderer_);
    SDL_SetRenderDrawBlendMode(renderer_, blend_);
    return ok(SDL_RenderGeometry(renderer_, texture, converted_.data(),
                                 static_cast<int>(converted_.size()), nullptr, 0));
  }

  bool draw(SDL_Texture* texture, const SdlRect& rect) override {
    using Box = ASSET_SDL(SDL_Rect, SDL_FRect);
    const auto box = [](const Rect& whole) {
      using Number = decltype(Box::x);
      return Box{static_cast<Number>(whole.x), static_cast<Number>(whole.y),
                 static_cast<Number>(whole.width), static_cast<Number>(whole.height)};
    };
    const auto& [texels, pixels, color, flip_x, flip_y, rotated] = rect;
    if (texture == nullptr) {
      const DrawStateGuard guard(renderer_);
      const Box filled = box(pixels);
      SDL_SetRenderDrawBlendMode(renderer_, blend_);
      SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
      return ok(SDL_RenderFillRect(renderer_, &filled));
    }
    const Box from = box(texels);
    const Box to =
        box(rotated ? Rect{pixels.right(), pixels.y, pixels.height, pixels.width} : pixels);
    const ASSET_SDL(SDL_Point, SDL_FPoint) pivot{};
    const auto flip = static_cast<ASSET_SDL(SDL_RendererFlip, SDL_FlipMode)>(
        (flip_x ? SDL_FLIP_HORIZONTAL : 0) | (flip_y ? SDL_FLIP_VERTICAL : 0));
    SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(texture, color.a);
    const bool drawn = ok(ASSET_SDL(SDL_RenderCopyEx, SDL_RenderTextureRotated)(
        renderer_, texture, &from, &to, rotated ? 90 : 0, &pivot, flip));
    SDL_SetTextureColorMod(texture, 255, 255, 255);
    SDL_SetTextureAlphaMod(texture, 255);
    return drawn;
  }

 private:
  /// Restores the game's own colour and blend mode.
  struct DrawStateGuard {
    explicit DrawStateGuard(SDL_Renderer* of) : renderer(of) {
      SDL_GetRenderDrawBlendMode(of, &mode);
      SDL_GetRenderDrawColor(of, &color.r, &color.g, &color.b, &color.a);
    }
    DrawStateGuard(const DrawStateGuard&) = delete;
    DrawStateGuard& operator=(const DrawStateGuard&) = delete;
    ~DrawStateGuard() {
      SDL_SetRenderDrawBlendMode(renderer, mode);
      SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    }

    SDL_Renderer* renderer;
    SDL_BlendMode mode = SDL_BLENDMODE_NONE;
    Rgba color{};
  };

  struct SavedTarget {
    SDL_Texture* target = nullptr;
    Vec2 scale{};
    SDL_Rect viewport{};
    SDL_Rect clip{};
  };

  static bool ok(ASSET_SDL(int, bool) result) { return ASSET_SDL(result == 0, result); }

  /// Requires factors up to `one_minus_target_alpha`, which are all that SDL has.
  static SDL_BlendMode compose(const Blend& blend) {
    constexpr SDL_BlendFactor factors[] = {
        SDL_BLENDFACTOR_ZERO,      SDL_BLENDFACTOR_ONE,
        SDL_BLENDFACTOR_SRC_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
        SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR,
        SDL_BLENDFACTOR_SRC_ALPHA, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
        SDL_BLENDFACTOR_DST_ALPHA, SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA};
    // For the alpha channel, a colour factor means its alpha. Direct3D accepts only the latter.
    const auto for_alpha = [](int factor) {
      return factor >= 2 && factor < 6 ? factor + 4 : factor;
    };
    const auto source = static_cast<int>(blend.source);
    const auto target = static_cast<int>(blend.target);
    return SDL_ComposeCustomBlendMode(factors[source], factors[target], SDL_BLENDOPERATION_ADD,
                                      factors[for_alpha(source)], factors[for_alpha(target)],
                                      SDL_BLENDOPERATION_ADD);
  }

  Vec2 scale() const {
    Vec2 factors{1, 1};
    ASSET_SDL(SDL_RenderGetScale, SDL_GetRenderScale)(renderer_, &factors.x, &factors.y);
    return factors;
  }

  SDL_Renderer* renderer_;
  std::uint32_t window_id_ = 0;  // 0 for a renderer that draws into a surface.
  SDL_BlendMode blend_ = SDL_BLENDMODE_NONE;
  SavedTarget saved_;
  std::vector<SDL_Vertex> converted_;
};

}  // namespace asset::detail

#undef ASSET_SDL
