#include "draw/recording.hpp"

#include <algorithm>
#include <asset/draw/codes.hpp>

#include "core/text.hpp"

namespace asset {

namespace {

std::string name_of(FrameId frame, const char* without_id) {
  return frame == no_frame ? without_id : concat("frame ", static_cast<std::uint32_t>(frame));
}

Error fault_not_finite(const std::string& subject) {
  return {codes::coordinate_not_finite, {}, subject + " has a coordinate that is NaN or infinite"};
}

}  // namespace

Error fault_of_surface(Texture texture, Rect texels, FrameId frame) {
  const std::string subject = name_of(frame, "a surface");
  if (texture.id == TextureId::none)
    return {codes::missing_texture, {}, subject + " has no texture"};
  return {
      codes::surface_outside_texture,
      {},
      concat(subject, " has the texels ", texels, ", but its texture is ", texture.size, " px")};
}

void Recording::restore(const DrawSettings& settings) {
  current = settings;
  layer_ = &layers_[static_cast<std::size_t>(current.layer)];
}

void Recording::share_state() {
  const bool adds = current.layer == Layer::light || current.layer == Layer::highlight;
  const DrawState state{current.blend.value_or(adds ? Blend::additive() : Blend::alpha()),
                        current.sampling};
  const auto number = std::find(states_.begin(), states_.end(), state) - states_.begin();
  if (number == std::ssize(states_)) states_.push_back(state);
  current.state = static_cast<std::uint32_t>(number);
  layer_ = &layers_[static_cast<std::size_t>(current.layer)];
}

ASSET_NO_INLINE std::uint32_t Recording::append_material(const Texture& texture) {
  materials_.push_back({texture, current.state});
  const auto number = static_cast<std::uint32_t>(materials_.size() - 1);
  cache_slot_of(texture) = {materials_.back(), number};
  return number;
}

void Recording::fail_not_finite(const char* subject) {
  fail([&] { return fault_not_finite(subject); });
}

void Recording::add(Request request, std::int64_t z) { layer().requests.push_back(request, z); }

ASSET_NO_INLINE void Recording::fail_quad_not_finite(FrameId frame) {
  fail([&] { return fault_not_finite(name_of(frame, "a surface, rectangle or line")); });
}

void Recording::add_mesh(std::size_t first_index, const Texture& texture, std::int64_t z) {
  const auto number = static_cast<std::uint32_t>(layer().meshes.size());
  layer().meshes.push_back({first_index, layer().mesh_indices.size() - first_index});
  add({material_of(texture) + Request::mesh, number}, z);
}

void Recording::add_command(const Command& command, std::int64_t z) {
  const auto number = static_cast<std::uint32_t>(layer().commands.size());
  layer().commands.push_back(command);
  add({material_of({}) + Request::command, number}, z);
}

Result<void> Recording::finish() {
  if (!lighting) layers_[static_cast<std::size_t>(Layer::light)].clear();
  listed_states_ = states_;
  // How many there are depends on the order of the requests, so there is room for one each.
  std::size_t max_materials = 1;
  for (std::size_t i = 0; i < layer_count; ++i) {
    max_materials += layers_[i].requests.capacity();
    listed_layers_[i].build(layers_[i], sorter_.order_of(layers_[i].requests.seconds()), materials_,
                            listed_states_);
    layers_[i].clear();
  }
  listed_vertices_.take_items_of(vertices);
  clip_frames.restart(listed_vertices_.size() / 4);
  listed_normals_.clear();
  if (!normals.empty()) {
    listed_normals_.resize(listed_vertices_.size());
    std::copy(normals.begin(), normals.end(), listed_normals_.begin());
    normals.clear();
  }
  const auto& [color, light, highlight, overlay] = listed_layers_;
  list_ = {listed_vertices_.firsts(),  color.batches(),   light.batches(),
           highlight.batches(),        overlay.batches(), lighting,
           listed_vertices_.seconds(), listed_normals_};

  const auto unpopped = std::ssize(saved);
  saved.clear();
  restore({});
  states_.resize(1);
  materials_.resize(1);
  materials_.reserve(max_materials);
  known_materials_.fill({});
  if (auto fault = std::exchange(first_fault_, std::nullopt)) return *std::move(fault);
  if (unpopped > 0) {
    return Error(codes::unbalanced_stack, {},
                 concat("the frame ends ", count_of(unpopped, "pop"), " short"));
  }
  return {};
}

}  // namespace asset
