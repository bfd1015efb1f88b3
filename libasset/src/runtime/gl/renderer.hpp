#pragma once

#include <asset/draw/backend.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "gl/context_state.hpp"
#include "gl/objects.hpp"
#include "gl/programs.hpp"

namespace asset::gl {

/// The objects that are kept between frames.
struct Resources {
  std::unique_ptr<const Driver> driver;  ///< First, since the objects need it to the end.
  bool restores_state = true;
  std::vector<OwnedTexture> textures;  ///< By id, from 1. Ids are not used again.
  OwnedTexture white;
  Object nearest;
  Object bilinear;
  Object vertex_array;
  Object no_vertices;
  Object vertices;
  Object indices;
  TriangleProgram triangles;

  // A game that has no light or no effect never makes these.
  std::optional<Result<LightProgram>> light_program;
  std::optional<Result<EffectProgram>> effect_program;
  RenderTarget light;
  RenderTarget frame_copy;
  RenderTarget light_copy;

  [[nodiscard]] static Result<Resources> create(const GlOptions& options);
  Texture add_texture(OwnedTexture texture);
  [[nodiscard]] OwnedTexture* find_texture(TextureId id) noexcept;
};

[[nodiscard]] Result<void> render_list(const DrawList& list, Resources& resources,
                                       RenderCounts& counts);

}  // namespace asset::gl
