#include <algorithm>
#include <asset/draw/codes.hpp>
#include <asset/draw/draw_context.hpp>

#include "draw/affine.hpp"
#include "draw/effect_plan.hpp"
#include "draw/quad_writer.hpp"

namespace asset {
namespace {

/// Puts the top left of the surface's canvas at `position`, and maps that by `map`.
ASSET_FORCE_INLINE void add_surface_at(Recording& into, const Surface& surface,
                                       const WideTransform& map, Vec2 position, std::int64_t z) {
  add_surface(into, surface, map(corners_at(surface, surface.texels.size(), position)), z);
}

void add_untextured_quad(Recording& into, const Corners& corners, std::int64_t z) {
  add_quad(into, {}, WideTransform::of(into.current.transform)(corners), Float4{}, no_frame, z);
}

}  // namespace

DrawContext::DrawContext() : recording_(new Recording) {}
DrawContext::DrawContext(DrawContext&& other) noexcept
    : recording_(std::exchange(other.recording_, nullptr)) {}
DrawContext& DrawContext::operator=(DrawContext&& other) noexcept {
  std::swap(recording_, other.recording_);
  return *this;
}
DrawContext::~DrawContext() { delete recording_; }

void DrawContext::push() { recording_->saved.push_back(recording_->current); }

void DrawContext::pop() {
  if (recording_->saved.empty()) {
    return recording_->fail(
        [] { return Error(codes::unbalanced_stack, {}, "a pop has no push before it"); });
  }
  recording_->restore(recording_->saved.back());
  recording_->saved.pop_back();
}

void DrawContext::translate(Vec2 offset) noexcept { multiply({.origin = offset}); }
void DrawContext::rotate(float degrees) noexcept { multiply(Transform::rotation(degrees)); }
void DrawContext::scale(Vec2 factors) noexcept { multiply({{factors.x, 0}, {0, factors.y}}); }

void DrawContext::multiply(const Transform& inner) noexcept {
  recording_->current.transform = affine::compose(transform(), inner);
}

void DrawContext::multiply(std::span<const float, 16> modelview) noexcept {
  multiply(Transform{
      {modelview[0], modelview[1]}, {modelview[4], modelview[5]}, {modelview[12], modelview[13]}});
}

const Transform& DrawContext::transform() const noexcept { return recording_->current.transform; }

void DrawContext::set_color(Rgba color) noexcept {
  premultiply({&color, 1});
  recording_->current.color = color;
}

void DrawContext::set_sampling(Sampling sampling) {
  recording_->current.sampling = sampling;
  recording_->share_state();
}

void DrawContext::set_blend(std::optional<Blend> blend) {
  recording_->current.blend = blend;
  recording_->share_state();
}

void DrawContext::set_layer(Layer layer) {
  recording_->current.layer = std::min(layer, Layer::overlay);
  recording_->share_state();
}

void DrawContext::set_lighting(std::optional<Lighting> lighting) noexcept {
  if (lighting) lighting->divisor = std::clamp(lighting->divisor, 1, Lighting::max_divisor);
  recording_->lighting = lighting;
}

void DrawContext::draw(const Surface& surface, Vec2 position, std::int64_t z) {
  add_surface_at(*recording_, surface, WideTransform::of(transform()), position, z);
}

void DrawContext::draw_transformed(const Surface& surface, const Transform& placement,
                                   std::int64_t z) {
  add_surface_at(*recording_, surface, WideTransform::of(affine::compose(transform(), placement)),
                 {}, z);
}

void DrawContext::fill_rect(const RectF& rect, std::int64_t z) {
  if (rect.width <= 0 || rect.height <= 0) return;
  const Float4 box{rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
  add_untextured_quad(*recording_, corners_of(box), z);
}

void DrawContext::draw_line(Vec2 from, Vec2 to, float width, std::int64_t z) {
  if (width <= 0 || from == to) return;
  const Vec2 along = to - from;
  const double share = width / (2 * affine::length_of(along));
  const Vec2 aside{static_cast<float>(-along.y * share), static_cast<float>(along.x * share)};
  add_untextured_quad(
      *recording_, {float4_of(from - aside, to - aside), float4_of(to + aside, from + aside)}, z);
}

void DrawContext::draw_effect(const Effect& effect, std::int64_t z) {
  if (!is_finite(effect) || !affine::is_finite(transform())) {
    return recording_->fail_not_finite("an effect");
  }
  recording_->add_command({effect, transform(), recording_->current.color}, z);
}

void DrawContext::draw_custom(CustomDrawing& drawing, std::int64_t z) {
  recording_->add_command({&drawing, transform(), recording_->current.color}, z);
}

Result<void> DrawContext::finish() { return recording_->finish(); }

DrawList DrawContext::list() const noexcept { return recording_->list(); }

Result<void> DrawContext::render(Backend& backend) {
  const Result<void> finished = finish();
  const Result<void> rendered = backend.render(list());
  return finished ? rendered : finished;
}

}  // namespace asset
