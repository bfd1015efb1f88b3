#include <asset/draw/codes.hpp>
#include <asset/draw/draw_context.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "core/text.hpp"
#include "draw/affine.hpp"
#include "draw/request_queue.hpp"

namespace asset {
namespace {

// Each corner is mapped on its own, so that rectangles that touch share theirs bit for bit.
std::array<Vec2, 4> map_corners(const Transform& map, Vec2 first, Vec2 opposite) {
  return {affine::map_point(map, first), affine::map_point(map, {opposite.x, first.y}),
          affine::map_point(map, opposite), affine::map_point(map, {first.x, opposite.y})};
}

std::array<Vec2, 4> corners_of(const Surface& surface, const Transform& map, Vec2 position) {
  const auto across = static_cast<float>(surface.texels.width);
  const auto down = static_cast<float>(surface.texels.height);
  Vec2 first =
      position + Vec2{static_cast<float>(surface.offset.x), static_cast<float>(surface.offset.y)};
  Vec2 opposite = first + (surface.rotated ? Vec2{down, across} : Vec2{across, down});
  if (surface.flip_x) std::swap(first.x, opposite.x);
  if (surface.flip_y) std::swap(first.y, opposite.y);
  const auto corners = map_corners(map, first, opposite);
  // Stored turned clockwise, the texels start with the picture's bottom left corner.
  return surface.rotated ? std::array{corners[3], corners[0], corners[1], corners[2]} : corners;
}

bool lies_on_texture(const Surface& surface) {
  const Rect& texels = surface.texels;
  return texels.x >= 0 && texels.y >= 0 &&
         std::int64_t{texels.x} + texels.width <= surface.texture.size.width &&
         std::int64_t{texels.y} + texels.height <= surface.texture.size.height;
}

Error fault_of(const Surface& surface) {
  const std::string subject = surface.frame == no_frame
                                  ? "a surface"
                                  : concat("frame ", static_cast<std::uint32_t>(surface.frame));
  if (surface.texture.id == TextureId::none) {
    return {codes::missing_texture, {}, subject + " has no texture"};
  }
  return {codes::surface_outside_texture,
          {},
          concat(subject, " has the texels ", surface.texels, ", but its texture is ",
                 surface.texture.size, " px")};
}

}  // namespace

struct DrawContext::Recording {
  /// What `push` saves.
  struct Settings {
    Transform transform;
    Rgba color{255, 255, 255, 255};
    DrawState state;
    std::uint32_t state_number = 0;
  };

  Settings current;
  std::vector<Settings> saved;
  RequestQueue queue;
  std::optional<Error> first_fault;

  void add(const Surface& surface, const Transform& map, Vec2 position, std::int64_t z) {
    if (surface.texture.id == TextureId::none || !lies_on_texture(surface)) {
      if (!first_fault) first_fault = fault_of(surface);
    } else if (!surface.texels.empty()) {
      queue.add({corners_of(surface, map, position), surface.texels, current.color, surface.frame},
                surface.texture, current.state_number, z);
    }
  }
};

DrawContext::DrawContext() : recording_(std::make_unique<Recording>()) {}
DrawContext::DrawContext(DrawContext&&) noexcept = default;
DrawContext& DrawContext::operator=(DrawContext&&) noexcept = default;
DrawContext::~DrawContext() = default;

void DrawContext::push() { recording_->saved.push_back(recording_->current); }

void DrawContext::pop() {
  if (!recording_->saved.empty()) {
    recording_->current = recording_->saved.back();
    recording_->saved.pop_back();
  } else if (!recording_->first_fault) {
    recording_->first_fault = Error(codes::unbalanced_stack, {}, "a pop has no push before it");
  }
}

void DrawContext::translate(Vec2 offset) noexcept { multiply({.origin = offset}); }
void DrawContext::rotate(float degrees) noexcept { multiply(Transform::rotation(degrees)); }
void DrawContext::scale(Vec2 factors) noexcept { multiply({{factors.x, 0}, {0, factors.y}}); }

void DrawContext::multiply(const Transform& inner) noexcept {
  recording_->current.transform = affine::compose(transform(), inner);
}

const Transform& DrawContext::transform() const noexcept { return recording_->current.transform; }

void DrawContext::set_color(Rgba color) noexcept {
  premultiply({&color, 1});
  recording_->current.color = color;
}

void DrawContext::set_sampling(Sampling sampling) {
  auto& current = recording_->current;
  current.state.sampling = sampling;
  current.state_number = recording_->queue.share(current.state);
}

void DrawContext::draw(const Surface& surface, Vec2 position, std::int64_t z) {
  recording_->add(surface, transform(), position, z);
}

void DrawContext::draw_transformed(const Surface& surface, const Transform& placement,
                                   std::int64_t z) {
  recording_->add(surface, affine::compose(transform(), placement), {}, z);
}

void DrawContext::fill_rect(const RectF& rect, std::int64_t z) {
  if (!(rect.width > 0 && rect.height > 0)) return;
  const auto& current = recording_->current;
  const auto corners =
      map_corners(current.transform, {rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height});
  recording_->queue.add({corners, {}, current.color}, {}, current.state_number, z);
}

Result<void> DrawContext::finish() {
  recording_->queue.build_list();
  const auto unpopped = std::ssize(recording_->saved);
  recording_->saved.clear();
  recording_->current = {};
  if (auto fault = std::exchange(recording_->first_fault, std::nullopt)) return *std::move(fault);
  if (unpopped > 0) {
    return Error(codes::unbalanced_stack, {},
                 concat("the frame ends ", count_of(unpopped, "pop"), " short"));
  }
  return {};
}

DrawList DrawContext::list() const noexcept { return recording_->queue.list(); }

Result<void> DrawContext::render(Backend& backend) {
  const Result<void> finished = finish();
  const Result<void> rendered = backend.render(list());
  return finished ? rendered : finished;
}

}  // namespace asset
