#pragma once

#include <asset/game/camera.hpp>
#include <asset/game/character.hpp>
#include <asset/scene/map_drawer.hpp>
#include <initializer_list>
#include <memory>
#include <type_traits>
#include <vector>

namespace asset {

/// A parameter that takes one character, a list such as `{&hero, &orc}`, or a vector, array or span
/// of characters or of pointers to them. It borrows them.
class CharacterList {
 public:
  CharacterList() = default;
  CharacterList(const Character& one) noexcept : values_(&one, 1) {}
  CharacterList(std::initializer_list<const Character*> list) noexcept : pointers_(list) {}
  template <class Range>
  requires std::is_constructible_v < std::span<const Character>,
  const Range& > CharacterList(const Range& values) noexcept : values_(values) {}
  template <class Range>
  requires std::is_constructible_v < std::span<const Character* const>,
  const Range& > CharacterList(const Range& pointers) noexcept : pointers_(pointers) {}

  [[nodiscard]] std::size_t size() const noexcept { return values_.size() + pointers_.size(); }
  [[nodiscard]] const Character& operator[](std::size_t i) const noexcept {
    return pointers_.empty() ? values_[i] : *pointers_[i];
  }

 private:
  std::span<const Character> values_;
  std::span<const Character* const> pointers_;
};

/// A baked map with its textures, which it frees. The backend must outlive it, and not move.
class Level {
 public:
  /// Layers, objects and heights. Edits show in the next frame.
  [[nodiscard]] TileMap& map() noexcept { return map_; }
  [[nodiscard]] const TileMap& map() const noexcept { return map_; }
  /// The pixels that it draws. Visits every cell.
  [[nodiscard]] RectF bounds() const { return drawer_.bounds(map_); }

  /// The level's pixel on the ground at a position in cells.
  [[nodiscard]] Vec2 pixel_of(Vec2 position) const noexcept {
    return map_.actor_at(position, {}).feet;
  }
  /// The change of position that moves something by these pixels over flat ground.
  [[nodiscard]] Vec2 to_cells(Vec2 pixels) const noexcept {
    return map_.info().projection.to_world(pixels);
  }
  /// The character's height, feet and covered pixels.
  [[nodiscard]] Actor actor_of(const Character& character) const noexcept;

  /// Lets time pass for animated tiles and drifting layers.
  void advance(ElapsedTime elapsed) noexcept { time_us_ += elapsed.us; }

  /// Draws what the camera sees, with the characters sorted among the tiles.
  void draw(DrawContext& context, const Camera& camera, CharacterList characters = {});
  /// The same under the context's own transform, and at the time of `view`.
  void draw_view(DrawContext& context, const MapView& view, CharacterList characters = {});
  /// The same for actors that the game draws itself. Sets their z.
  void draw_map(DrawContext& context, const MapView& view, std::span<Actor> actors) {
    drawer_.draw(context, map_, view, actors);
  }
  /// The feet and z of the characters drawn last, in their order, for shadows and weapons.
  [[nodiscard]] std::span<const Actor> actors() const noexcept { return actors_; }

  /// Reads the map and its art again, which undoes edits. A failure changes nothing. Call it
  /// between frames.
  [[nodiscard]] Result<void> reload();

 private:
  friend struct LevelAccess;
  Level(TileMap map, std::shared_ptr<const void> textures, MapDrawer drawer) noexcept
      : map_(std::move(map)), textures_(std::move(textures)), drawer_(std::move(drawer)) {}

  TileMap map_;
  std::shared_ptr<const void> textures_;  // They outlast a reload of shared tiles.
  MapDrawer drawer_;
  Backend* backend_ = nullptr;
  std::filesystem::path path_;
  LoadOptions options_;
  std::vector<Actor> actors_;
  std::int64_t time_us_ = 0;
};

/// Loads a `*.map.json` with its atlas, and uploads the pages. `options.files` is kept for
/// `reload`.
[[nodiscard]] Result<Level> load_level(Backend& backend, const std::filesystem::path& path,
                                       const LoadOptions& options = {});
/// The same with the map's atlas already loaded, so that the maps of a world share its textures.
/// After `reload`, the level has its own.
[[nodiscard]] Result<Level> load_level(Backend& backend, const std::filesystem::path& path,
                                       const Sprites& tiles, const LoadOptions& options = {});

}  // namespace asset
