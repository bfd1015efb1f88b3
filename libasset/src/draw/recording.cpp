#include "draw/recording.hpp"

#include <algorithm>
#include <asset/draw/codes.hpp>

#include "core/text.hpp"

namespace asset {

void Recording::share_state() {
  const bool adds = current.layer == Layer::light || current.layer == Layer::highlight;
  const DrawState state{current.blend.value_or(adds ? Blend::additive() : Blend::alpha()),
                        current.sampling};
  const auto number = std::find(states_.begin(), states_.end(), state) - states_.begin();
  if (number == std::ssize(states_)) states_.push_back(state);
  current.state = static_cast<std::uint32_t>(number);
}

std::uint32_t Recording::append_material(Material material) {
  materials_.push_back(material);
  return static_cast<std::uint32_t>(materials_.size() - 1);
}

void Recording::fail_not_finite(const char* subject) {
  fail([&] {
    return Error(codes::coordinate_not_finite, {},
                 concat(subject, " has a coordinate that is NaN or too large for a float"));
  });
}

void Recording::fail_surface(Surface surface) {
  fail([&]() -> Error {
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
  });
}

void Recording::add_mesh(const Mesh& mesh, const Texture& texture, std::int64_t z) {
  const auto number = static_cast<std::uint32_t>(layer().meshes.size());
  layer().meshes.push_back(mesh);
  add({.subject = number, .material = material_of(texture), .kind = RequestKind::mesh}, z);
}

void Recording::add_command(const Command& command, std::int64_t z) {
  const auto number = static_cast<std::uint32_t>(layer().commands.size());
  layer().commands.push_back(command);
  add({.subject = number, .material = material_of({}), .kind = RequestKind::command}, z);
}

Result<void> Recording::finish() {
  if (!lighting) layers_[static_cast<std::size_t>(Layer::light)].clear();
  listed_states_ = states_;
  // How many there are depends on the order of the requests, so there is room for one each.
  std::size_t most_materials = 1;
  for (std::size_t i = 0; i < layer_count; ++i) {
    most_materials += layers_[i].requests.capacity();
    listed_layers_[i].build(layers_[i], sorter_.order_of(layers_[i].depths), materials_,
                            listed_states_);
    layers_[i].clear();
  }
  const auto& [color, light, highlight, overlay] = listed_layers_;
  list_ = {color.batches(), light.batches(), highlight.batches(), overlay.batches(), lighting};

  const auto unpopped = std::ssize(saved);
  saved.clear();
  current = {};
  states_.resize(1);
  materials_.resize(1);
  materials_.reserve(most_materials);
  known_materials_.fill({});
  if (auto fault = std::exchange(first_fault_, std::nullopt)) return *std::move(fault);
  if (unpopped > 0) {
    return Error(codes::unbalanced_stack, {},
                 concat("the frame ends ", count_of(unpopped, "pop"), " short"));
  }
  return {};
}

}  // namespace asset
