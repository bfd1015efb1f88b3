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

bool is_constant_color(BlendFactor factor) {
  return factor == BlendFactor::constant_color || factor == BlendFactor::one_minus_constant_color;
}

bool is_constant_alpha(BlendFactor factor) {
  return factor == BlendFactor::constant_alpha || factor == BlendFactor::one_minus_constant_alpha;
}

// WebGL, and OpenGL ES on Direct3D, refuse to pair the constant's colour with its alpha. There this
// moves the source's factor out of `blend`, and returns it for the shader to apply.
std::array<GLfloat, 4> take_refused_factor(const Driver& gl, Blend& blend) {
  const bool is_mixed = (is_constant_color(blend.source) && is_constant_alpha(blend.target)) ||
                        (is_constant_alpha(blend.source) && is_constant_color(blend.target));
  if (!is_mixed || !gl.is_embedded()) return {1, 1, 1, 1};
  const BlendFactor source = std::exchange(blend.source, BlendFactor::one);
  std::array<GLfloat, 4> factor = shares_of(blend.constant);
  if (is_constant_alpha(source)) factor.fill(GLfloat{factor.back()});
  if (source != BlendFactor::constant_color && source != BlendFactor::constant_alpha) {
    for (GLfloat& share : factor) share = 1 - share;
  }
  return factor;
}

// The buffer gets new storage, so that the GPU need not finish with the old data first.
Result<void> renew_buffer(const Driver& gl, GLenum target, std::size_t bytes, const void* data) {
  gl.BufferData(target, static_cast<GLsizeiptr>(bytes), data, GL_STREAM_DRAW);
  // A browser checks each draw itself, and would have to wait for the GPU to answer.
  if (is_webgl) return {};
  GLint64 held = 0;
  gl.GetBufferParameteri64v(target, GL_BUFFER_SIZE, &held);
  if (held == static_cast<GLint64>(bytes)) return {};
  return Error(codes::opengl_refused, {},
               concat("there is no room for a buffer of ", bytes, " bytes"));
}

// One call for each run of batches whose indices follow one another in memory.
Result<void> upload_indices(const Driver& gl, std::span<const Batch> batches) {
  std::size_t bytes = 0;
  for (const Batch& batch : batches)
    bytes += batch.command == nullptr ? batch.indices.size_bytes() : 0;
  if (bytes == 0) return {};
  ASSET_CHECK(renew_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, bytes, nullptr));
  std::span<const std::uint32_t> run;
  GLintptr offset = 0;
  const auto upload_run = [&] {
    const auto size = static_cast<GLsizeiptr>(run.size_bytes());
    if (size != 0) gl.BufferSubData(GL_ELEMENT_ARRAY_BUFFER, offset, size, run.data());
    offset += size;
  };
  for (const Batch& batch : batches) {
    if (batch.command != nullptr) continue;
    if (run.data() + run.size() == batch.indices.data()) {
      run = {run.data(), run.size() + batch.indices.size()};
    } else {
      upload_run();
      run = batch.indices;
    }
  }
  upload_run();
  return {};
}

// So that the game's code cannot change our vertex array or inherit our sampler.
void unbind_own_objects(const Driver& gl) {
  gl.BindVertexArray(0);
  gl.BindSampler(0, 0);
  gl.UseProgram(0);
}

class GlPass final : public Device {
 public:
  GlPass(Resources& resources, const DrawList& list, const Canvas& screen)
      : gl_(*resources.driver), own_(resources), list_(list), screen_(screen), canvas_(screen) {
    take_over();
  }

  Result<void> begin_light(const Lighting& lighting, Size size) override {
    if (!own_.light_program) own_.light_program = LightProgram::create(gl_);
    Result<void> ready = own_.light.bind(gl_, size);
    if (!*own_.light_program) ready = own_.light_program->error();
    if (ready) {
      canvas_ = {own_.light.framebuffer(), {}, size, lighting.divisor};
      gl_.ClearBufferfv(GL_COLOR, 0, shares_of(lighting.ambient).data());
    }
    resume();
    return ready;
  }

  void apply_light() override {
    const Canvas light = std::exchange(canvas_, screen_);
    prepare_box(own_.light.texture());
    gl_.BlendFunc(GL_ZERO, GL_SRC_COLOR);
    (*own_.light_program)->draw(gl_, screen_.size, light.size, light.divisor);
    resume();
  }

  void set_state(const DrawState& state) override {
    state_ = state;
    const auto [red, green, blue, alpha] = shares_of(state.blend.constant);
    gl_.BlendColor(red, green, blue, alpha);
    Blend blend = state.blend;
    own_.triangles.set_factor(gl_, take_refused_factor(gl_, blend));
    gl_.BlendFunc(name_of(blend.source), name_of(blend.target));
    gl_.BindSampler(0, (state.sampling == Sampling::nearest ? own_.nearest : own_.bilinear).name());
    own_.triangles.set_sampling(gl_, state.sampling);
  }

  Result<void> begin_batches(std::span<const Batch> batches) override {
    next_index_ = 0;
    return upload_indices(gl_, batches);
  }

  Result<void> draw_triangles(const Batch& batch) override {
    const std::size_t first_index = std::exchange(next_index_, next_index_ + batch.indices.size());
    const OwnedTexture* texture = own_.find_texture(batch.texture.id);
    ASSET_CHECK(check_batch(batch, list_, texture != nullptr ? texture->size : Size{}));
    const OwnedTexture& drawn = texture != nullptr ? *texture : own_.white;
    if (const GLuint name = drawn.object.name(); std::exchange(bound_texture_, name) != name) {
      gl_.BindTexture(GL_TEXTURE_2D, name);
      own_.triangles.set_premultiplied(gl_, drawn.premultiplied);
    }
    gl_.DrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.indices.size()), GL_UNSIGNED_INT,
                     buffer_offset(first_index * sizeof(std::uint32_t)));
    return {};
  }

  Result<void> draw_effect(const EffectPlan& plan) override {
    if (!own_.effect_program) own_.effect_program = EffectProgram::create(gl_);
    if (!*own_.effect_program) return own_.effect_program->error();
    RenderTarget& copy =
        canvas_.framebuffer == screen_.framebuffer ? own_.frame_copy : own_.light_copy;
    Result<void> copied = copy_canvas(gl_, canvas_, plan.reach, copy);
    if (copied) {
      prepare_box(copy.texture());
      gl_.BlendFunc(GL_ONE, GL_ZERO);
      (*own_.effect_program)->draw(gl_, canvas_, plan);
    }
    resume();
    return copied;
  }

  void draw_custom(CustomDrawing& drawing, CustomCall call) override {
    unbind_own_objects(gl_);
    drawing.draw(call);
    take_over();
  }

 private:
  void take_over() {
    set_plain_state(gl_);
    resume();
  }

  // Restores the state for drawing triangles.
  void resume() {
    canvas_.bind(gl_);
    gl_.BindVertexArray(own_.vertex_array.name());
    own_.triangles.use(gl_, canvas_.size, canvas_.divisor);
    set_state(state_);
    bound_texture_ = 0;
  }

  void prepare_box(const OwnedTexture& picture) const {
    canvas_.bind(gl_);
    gl_.BindVertexArray(own_.no_vertices.name());
    gl_.BindTexture(GL_TEXTURE_2D, picture.object.name());
    gl_.BindSampler(0, own_.bilinear.name());
  }

  const Driver& gl_;
  Resources& own_;
  const DrawList& list_;
  Canvas screen_;
  Canvas canvas_;
  DrawState state_;
  GLuint bound_texture_ = 0;
  std::size_t next_index_ = 0;
};

void describe_vertices(const Driver& gl, const Resources& made) {
  gl.BindVertexArray(made.vertex_array.name());
  gl.BindBuffer(GL_ARRAY_BUFFER, made.vertices.name());
  gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, made.indices.name());
  const auto describe = [&](GLuint number, GLint count, GLenum type, std::size_t offset) {
    gl.EnableVertexAttribArray(number);
    gl.VertexAttribPointer(number, count, type, type != GL_FLOAT, sizeof(Vertex),
                           buffer_offset(offset));
  };
  describe(0, 2, GL_FLOAT, offsetof(Vertex, position));
  describe(1, 2, GL_FLOAT, offsetof(Vertex, uv));
  describe(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
}

}  // namespace

Result<Resources> Resources::create(const GlOptions& options) {
  ASSET_TRY(const Driver driver, Driver::load(options.loader));
  Resources made{std::make_unique<const Driver>(driver), options.restores_state};
  const Driver& gl = *made.driver;
  made.nearest = make_sampler(gl, Sampling::nearest);
  made.bilinear = make_sampler(gl, Sampling::bilinear);
  made.vertex_array = Object(gl, Object::Kind::vertex_array);
  made.no_vertices = Object(gl, Object::Kind::vertex_array);
  made.vertices = Object(gl, Object::Kind::buffer);
  made.indices = Object(gl, Object::Kind::buffer);
  const SavedDrawState saved(gl);
  describe_vertices(gl, made);
  constexpr Rgba opaque_white{255, 255, 255, 255};
  ASSET_TRY(made.white, make_texture(gl, {1, 1}, &opaque_white));
  ASSET_TRY(made.triangles, TriangleProgram::create(gl));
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
  const Driver& gl = *resources.driver;
  const Canvas screen = Canvas::current(gl);
  if (screen.size.area() == 0) return {};
  // A page's canvas is always complete, and asking a browser is slow.
  const bool is_page = is_webgl && screen.framebuffer == 0;
  if (!is_page && gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    return Error(codes::opengl_refused, {}, "the bound draw framebuffer is not complete",
                 "bind the window's, or one that has a colour attachment");
  }
  std::optional<SavedDrawState> saved;
  if (resources.restores_state) saved.emplace(gl);
  gl.BindBuffer(GL_ARRAY_BUFFER, resources.vertices.name());
  ASSET_CHECK(renew_buffer(gl, GL_ARRAY_BUFFER, list.vertices.size_bytes(), list.vertices.data()));
  GlPass pass(resources, list, screen);
  Result<void> drawn = run_list(list, screen.size, pass, counts);
  unbind_own_objects(gl);
  return drawn;
}

}  // namespace asset::gl
