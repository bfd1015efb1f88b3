#include "gl/renderer.hpp"

#include <algorithm>
#include <array>
#include <asset/draw/codes.hpp>
#include <cstddef>

#include "core/text.hpp"
#include "core/try.hpp"
#include "draw/device.hpp"

namespace asset::gl {
namespace {

GLenum name_of(BlendFactor factor) {
  constexpr auto names = std::to_array<GLenum>(
      {GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR,
       GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA,
       GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR, GL_CONSTANT_ALPHA,
       GL_ONE_MINUS_CONSTANT_ALPHA, GL_SRC_ALPHA_SATURATE});
  return names[static_cast<std::size_t>(factor) % names.size()];
}

const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

Error no_room_for(GLsizeiptr bytes) {
  return {codes::opengl_refused, {}, concat("there is no room for a buffer of ", bytes, " bytes")};
}

// The buffer gets new storage, so that the GPU need not finish with the old data first.
Result<void> upload_indices(std::span<const Batch> batches) {
  const auto indices_of = [](const Batch& batch) {
    return batch.indices.first(batch.command == nullptr ? batch.indices.size() : 0);
  };
  GLsizeiptr bytes = 0;
  for (const Batch& batch : batches)
    bytes += static_cast<GLsizeiptr>(indices_of(batch).size_bytes());
  if (bytes == 0) return {};
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, bytes, nullptr, GL_STREAM_DRAW);
  auto* next = static_cast<std::uint32_t*>(glMapBufferRange(
      GL_ELEMENT_ARRAY_BUFFER, 0, bytes, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT));
  if (next == nullptr) return no_room_for(bytes);
  for (const Batch& batch : batches)
    next = std::copy_n(batch.indices.begin(), indices_of(batch).size(), next);
  if (glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER) == GL_FALSE) return no_room_for(bytes);
  return {};
}

Result<void> upload_vertices(std::span<const Vertex> vertices) {
  const auto bytes = static_cast<GLsizeiptr>(vertices.size_bytes());
  glBufferData(GL_ARRAY_BUFFER, bytes, vertices.data(), GL_STREAM_DRAW);
  GLint64 held = 0;
  glGetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &held);
  if (held != bytes) return no_room_for(bytes);
  return {};
}

/// The current render target.
struct Canvas {
  GLuint framebuffer = 0;
  Point corner;  ///< The viewport's bottom left, as OpenGL counts.
  Size size;
  int divisor = 1;
};

class GlPass final : public Device {
 public:
  GlPass(Resources& resources, const DrawList& list, const Canvas& screen)
      : own_(resources), list_(list), screen_(screen), canvas_(screen) {
    take_over();
  }

  Result<void> begin_light(const Lighting& lighting, Size size) override {
    if (!own_.light_program) own_.light_program = LightProgram::create();
    Result<void> ready = own_.light.bind(size);
    if (!*own_.light_program) ready = own_.light_program->error();
    if (ready) {
      canvas_ = {own_.light.framebuffer(), {}, size, lighting.divisor};
      glClearBufferfv(GL_COLOR, 0, shares_of(lighting.ambient).data());
    }
    resume();
    return ready;
  }

  void apply_light() override {
    const Canvas light = std::exchange(canvas_, screen_);
    prepare_box(own_.light.texture());
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    (*own_.light_program)->draw(screen_.size, light.size, light.divisor);
    resume();
  }

  void set_state(const DrawState& state) override {
    state_ = state;
    const auto [red, green, blue, alpha] = shares_of(state.blend.constant);
    glBlendColor(red, green, blue, alpha);
    glBlendFunc(name_of(state.blend.source), name_of(state.blend.target));
    glBindSampler(0, (state.sampling == Sampling::nearest ? own_.nearest : own_.bilinear).name());
    own_.triangles.set_sampling(state.sampling);
  }

  Result<void> begin_batches(std::span<const Batch> batches) override {
    next_index_ = 0;
    return upload_indices(batches);
  }

  Result<void> draw_triangles(const Batch& batch) override {
    const std::size_t first_index = std::exchange(next_index_, next_index_ + batch.indices.size());
    const OwnedTexture* texture = own_.find_texture(batch.texture.id);
    ASSET_CHECK(check_batch(batch, list_, texture != nullptr ? texture->size : Size{}));
    const OwnedTexture& drawn = texture != nullptr ? *texture : own_.white;
    if (const GLuint name = drawn.object.name(); std::exchange(bound_texture_, name) != name) {
      glBindTexture(GL_TEXTURE_2D, name);
      own_.triangles.set_premultiplied(drawn.premultiplied);
    }
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.indices.size()), GL_UNSIGNED_INT,
                   buffer_offset(first_index * sizeof(std::uint32_t)));
    return {};
  }

  Result<void> draw_effect(const EffectPlan& plan) override {
    if (!own_.effect_program) own_.effect_program = EffectProgram::create();
    if (!*own_.effect_program) return own_.effect_program->error();
    Result<void> copied = copy_canvas(plan.reach);
    if (copied) {
      prepare_box(own_.frame_copy.texture());
      glBlendFunc(GL_ONE, GL_ZERO);
      (*own_.effect_program)->draw(canvas_.size, plan);
    }
    resume();
    return copied;
  }

  void draw_custom(CustomDrawing& drawing, CustomCall call) override {
    // So that the game's code cannot change our vertex array or inherit our sampler.
    glBindVertexArray(0);
    glBindSampler(0, 0);
    glUseProgram(0);
    drawing.draw(call);
    take_over();
  }

 private:
  void take_over() {
    set_plain_state(own_.features);
    resume();
  }

  void bind_canvas() const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas_.framebuffer);
    glViewport(canvas_.corner.x, canvas_.corner.y, canvas_.size.width, canvas_.size.height);
  }

  // Restores the state for drawing triangles.
  void resume() {
    bind_canvas();
    glBindVertexArray(own_.vertex_array.name());
    own_.triangles.use(canvas_.size, canvas_.divisor);
    set_state(state_);
    bound_texture_ = 0;
  }

  void prepare_box(const OwnedTexture& picture) const {
    bind_canvas();
    glBindVertexArray(own_.no_vertices.name());
    glBindTexture(GL_TEXTURE_2D, picture.object.name());
    glBindSampler(0, own_.bilinear.name());
  }

  // A blit, because unlike a copy into a texture it reads a multisampled framebuffer too.
  Result<void> copy_canvas(const Rect& part) {
    const GLint drawn_buffer = integer_of(GL_DRAW_BUFFER0);
    ASSET_CHECK(own_.frame_copy.bind(screen_.size));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas_.framebuffer);
    const GLint read_buffer = integer_of(GL_READ_BUFFER);
    glReadBuffer(drawn_buffer);
    const Rect to{part.x, canvas_.size.height - part.bottom(), part.width, part.height};
    const Rect from = rect_at({to.x + canvas_.corner.x, to.y + canvas_.corner.y}, to.size());
    glBlitFramebuffer(from.x, from.y, from.right(), from.bottom(), to.x, to.y, to.right(),
                      to.bottom(), GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glReadBuffer(read_buffer);
    return {};
  }

  Resources& own_;
  const DrawList& list_;
  Canvas screen_;
  Canvas canvas_;
  DrawState state_;
  GLuint bound_texture_ = 0;
  std::size_t next_index_ = 0;
};

void describe_vertices(const Resources& made) {
  glBindVertexArray(made.vertex_array.name());
  glBindBuffer(GL_ARRAY_BUFFER, made.vertices.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, made.indices.name());
  const auto describe = [](GLuint number, GLint count, GLenum type, std::size_t offset) {
    glEnableVertexAttribArray(number);
    glVertexAttribPointer(number, count, type, type != GL_FLOAT, sizeof(Vertex),
                          buffer_offset(offset));
  };
  describe(0, 2, GL_FLOAT, offsetof(Vertex, position));
  describe(1, 2, GL_FLOAT, offsetof(Vertex, uv));
  describe(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
}

}  // namespace

Result<Resources> Resources::create() {
  Resources made{.features = Features::of_current_context(),
                 .nearest = make_sampler(Sampling::nearest),
                 .bilinear = make_sampler(Sampling::bilinear),
                 .vertex_array = Object(Object::Kind::vertex_array),
                 .no_vertices = Object(Object::Kind::vertex_array),
                 .vertices = Object(Object::Kind::buffer),
                 .indices = Object(Object::Kind::buffer)};
  const SavedDrawState saved(made.features);
  describe_vertices(made);
  constexpr Rgba opaque_white{255, 255, 255, 255};
  ASSET_TRY(made.white, make_texture({1, 1}, &opaque_white));
  ASSET_TRY(made.triangles, TriangleProgram::create());
  return made;
}

Texture Resources::add_texture(OwnedTexture texture) {
  textures.push_back(std::move(texture));
  return {static_cast<TextureId>(textures.size()), textures.back().size};
}

OwnedTexture* Resources::find_texture(TextureId id) noexcept {
  const auto number = static_cast<std::size_t>(id);
  return number == 0 || number > textures.size() ? nullptr : &textures[number - 1];
}

Result<void> render_list(const DrawList& list, Resources& resources, RenderCounts& counts) {
  counts = {};
  const SavedDrawState saved(resources.features);
  const auto [x, y, width, height] = saved.viewport();
  if (width == 0 || height == 0) return {};
  if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    return Error(codes::opengl_refused, {}, "the bound draw framebuffer is not complete",
                 "bind the window's, or one that has a colour attachment");
  }
  glBindBuffer(GL_ARRAY_BUFFER, resources.vertices.name());
  ASSET_CHECK(upload_vertices(list.vertices));
  GlPass pass(resources, list, {saved.framebuffer(), {x, y}, {width, height}});
  return run_list(list, {width, height}, pass, counts);
}

}  // namespace asset::gl
