#pragma once

#include <algorithm>
#include <asset/iso/draw_order.hpp>
#include <filesystem>
#include <map>
#include <memory>

#include "preview/scene/stage.hpp"
#include "preview/sources/built_files.hpp"

namespace asset::view {

/// Positions or pixels, by their name or class in a map.
using NamedPoints = std::map<std::string, std::vector<Vec2>, std::less<>>;

/// What actors stand on. This base is an empty plane, whose positions are pixels.
class Ground {
 public:
  virtual ~Ground() = default;

  [[nodiscard]] virtual RectF bounds() const { return {}; }
  [[nodiscard]] virtual Rgba background() const { return {}; }
  [[nodiscard]] virtual std::vector<std::string_view> overlays() const { return {}; }
  /// The positions of objects, by their names.
  [[nodiscard]] virtual NamedPoints objects_by_name() const { return {}; }
  /// The pixels at which tiles and objects stand, by their classes.
  [[nodiscard]] virtual NamedPoints tiles_by_class() const { return {}; }

  /// `sprite` is the pixels that the actor covers, from its feet.
  [[nodiscard]] virtual Actor place(Vec2 position, const RectF& /*sprite*/) const {
    return {.position = position, .feet = position};
  }
  [[nodiscard]] Vec2 pixel_of(Vec2 position) const { return place(position, {}).feet; }
  /// The same, as if the ground were flat.
  [[nodiscard]] virtual Vec2 flat_pixel_of(Vec2 position) const { return position; }

  /// Also sets the z of `actors`. Requires the camera's transform in the context.
  [[nodiscard]] virtual Result<void> draw(DrawContext& context, const Camera& camera,
                                          std::int64_t time_us, std::string_view overlay,
                                          std::span<Actor> actors);
};

struct AreaSettings {
  std::vector<std::filesystem::path> search_folders{};
  bool doors_closed = false;
};

[[nodiscard]] Result<std::unique_ptr<Ground>> load_map_ground(const BuiltFile& map,
                                                              Backend& backend);
[[nodiscard]] Result<std::unique_ptr<Ground>> load_area_ground(const std::filesystem::path& path,
                                                               const AreaSettings& settings,
                                                               const StageSource& source);

}  // namespace asset::view
