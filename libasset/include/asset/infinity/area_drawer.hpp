#pragma once

#include <asset/draw/backend.hpp>
#include <asset/draw/draw_context.hpp>
#include <asset/infinity/area.hpp>
#include <asset/infinity/tileset_cache.hpp>
#include <cstdint>
#include <optional>
#include <vector>

namespace asset::infinity {

struct AreaView {
  std::optional<Rect> visible{};  ///< In map pixels; cells outside it are left out.
  std::int64_t time_us = 0;
  std::int64_t z = 0;  ///< Of the lowest layer; the two above it are used too.
};

/// Puts an area into a drawing context, in map pixels: a cell is 64 x 64 whatever its tiles' size.
/// Runs of tiles become textures when first seen, so a large area need never be decoded whole.
class AreaDrawer {
 public:
  /// The backend must outlive this.
  explicit AreaDrawer(Backend& backend) : backend_(backend) {}
  AreaDrawer(const AreaDrawer&) = delete;
  AreaDrawer& operator=(const AreaDrawer&) = delete;
  ~AreaDrawer();

  /// Replaces the previous area, opens all doors, and refills the cache: palette
  /// tilesets are sampled nearest and PVRZ ones bilinearly, as the games do.
  void load(Area area, LogSink* log = nullptr);
  [[nodiscard]] const Area& area() const noexcept { return area_; }
  [[nodiscard]] TilesetCache& cache() noexcept { return cache_; }

  /// Requires an index into the WED's doors.
  void set_door_closed(std::size_t door, bool closed) {
    assert(door < door_closed_.size());
    door_closed_[door] = closed;
  }

  /// Uses the context's transform, but not its colour or sampling. Fails when the backend refuses a
  /// texture.
  [[nodiscard]] Result<void> draw(DrawContext& context, const AreaView& view = {});
  /// Destroys the textures that nothing has drawn since the last call. Call it between frames,
  /// and less often than animations repeat, or their tiles are decoded again and again.
  void release_unseen() noexcept;

 private:
  struct Sheet {
    Texture texture;
    bool seen = false;
  };
  struct Layer {
    std::vector<Sheet> sheets;
    TilesetLook look;
  };
  class Pass;

  Backend& backend_;
  Area area_;
  TilesetCache cache_;
  std::vector<Layer> layers_;  // One per overlay.
  std::vector<std::optional<std::uint32_t>> door_of_cell_;
  std::vector<bool> door_closed_;
};

}  // namespace asset::infinity
