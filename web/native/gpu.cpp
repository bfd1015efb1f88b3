// The OpenGL backend of src/gpu.ts. Frames name textures by the package's ids, which are the same
// in every context and outlive a lost one; they become the backend's own just before drawing.

#include <asset/gl/gl_backend.hpp>
#include <unordered_map>
#include <vector>

#include "c/errors.hpp"
#include "c/handles.hpp"

struct WebGpu {
  asset::GlBackend backend;
  std::unordered_map<std::uint32_t, asset::TextureId> textures{};
  std::vector<asset::Batch> batches{};
};

extern "C" {

WebGpu* web_gpu_create() {
  auto backend = asset::GlBackend::create({.restores_state = false});
  if (!backend) return asset::c::fail(backend.error());
  return new WebGpu{std::move(*backend)};
}

void web_gpu_free(WebGpu* gpu) { delete gpu; }

bool web_gpu_supports(const WebGpu* gpu, const char* name) {
  const auto format = asset::find_block_format(name);
  return format && gpu->backend.supports_format(*format);
}

void web_gpu_adopt(WebGpu* gpu, std::uint32_t id, unsigned name, std::int32_t width,
                   std::int32_t height, int levels) {
  gpu->textures[id] = gpu->backend.adopt_texture(name, {width, height}, levels).id;
}

bool web_gpu_upload_ktx2(WebGpu* gpu, std::uint32_t id, const std::byte* bytes, std::size_t size) {
  const auto data = asset::parse_ktx2({bytes, size});
  if (!data) return asset::c::fail(data.error());
  const auto texture = gpu->backend.upload_texture(*data);
  if (!texture) return asset::c::fail(texture.error());
  gpu->textures[id] = texture->id;
  return true;
}

void web_gpu_drop(WebGpu* gpu, std::uint32_t id) {
  gpu->backend.destroy_texture(gpu->textures[id]);
  gpu->textures.erase(id);
}

bool web_gpu_render(WebGpu* gpu, const asset_frame* frame) {
  asset::DrawList list = frame->context.list();
  const auto layers = {&list.color, &list.light, &list.highlight, &list.overlay};
  gpu->batches.clear();
  for (const auto* layer : layers)
    gpu->batches.insert(gpu->batches.end(), layer->begin(), layer->end());
  for (asset::Batch& batch : gpu->batches)
    batch.texture.id = gpu->textures[static_cast<std::uint32_t>(batch.texture.id)];
  std::span<const asset::Batch> rest = gpu->batches;
  for (auto* layer : layers) {
    *layer = rest.first(layer->size());
    rest = rest.subspan(layer->size());
  }
  return asset::c::unwrap(gpu->backend.render(list));
}
}
