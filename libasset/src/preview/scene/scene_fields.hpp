#pragma once

// Readers of a scene's values. As with `JsonValue`, each reports a bad value and continues.

#include "core/json.hpp"
#include "preview/scene/scene.hpp"

namespace asset::view {

inline constexpr float max_scene_px = 1e6F;

[[nodiscard]] float read_float(JsonValue value, double low, double high, float fallback);
[[nodiscard]] std::optional<Vec2> read_point(JsonValue value);
/// `[x, y]`, or one number for both. Neither is negative.
[[nodiscard]] std::optional<Vec2> read_extent(JsonValue value);
[[nodiscard]] std::optional<Rgba> read_color(JsonValue value);
[[nodiscard]] std::optional<std::int64_t> read_time(JsonValue value, std::int64_t min_us = 0);

/// Reports each fault of `error` at the line of `value`.
void report_at(JsonValue value, const Error& error);
/// Returns the value of `result`, or reports its error at `value`.
template <class T>
[[nodiscard]] std::optional<T> value_at(JsonValue value, Result<T> result) {
  if (result) return *std::move(result);
  report_at(value, result.error());
  return std::nullopt;
}
/// Reports it if `object` has more than one of `keys`, or none though one is `required`.
void expect_one_of(JsonValue object, std::initializer_list<std::string_view> keys, bool required);
/// Reports each of `keys` that `object` has without `needed`.
void expect_only_with(JsonValue object, std::string_view needed,
                      std::initializer_list<std::string_view> keys);
/// Refuses keys other than `own` and those for position and timing.
void refuse_keys_except(JsonValue object, std::vector<std::string_view> own);

/// Loads the files that a scene names, and resolves names against the parts read so far.
class SceneFields {
 public:
  SceneFields(const Scene& scene, std::filesystem::path folder, const StageSource& source,
              LogSink& log)
      : scene_(scene), folder_(std::move(folder)), source_(source), log_(log) {}

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const StageSource& source() const { return source_; }
  [[nodiscard]] std::optional<std::filesystem::path> path(JsonValue value) const;

  /// Calls `loader` with the path in `value`. A missing file is reported at that line.
  template <class T, class Loader>
  [[nodiscard]] std::optional<T> load(JsonValue value, Loader loader) {
    const auto file = path(value);
    if (!file) return std::nullopt;
    Result<T> loaded = loader(*file);
    if (loaded) return *std::move(loaded);
    report_unloaded(value, loaded.error());
    return std::nullopt;
  }
  /// Each atlas is loaded once. None after a fault.
  [[nodiscard]] std::optional<Sprites> art(JsonValue value);
  [[nodiscard]] std::optional<Sprites> label_art(JsonValue wanted_by);

  /// `[x, y]`, or the name of a map's object.
  [[nodiscard]] std::optional<Vec2> position(JsonValue value);
  /// Reads the keys `at`, `pixel`, `tiles`, `scatter`, `along`, `count` and `offset`.
  [[nodiscard]] std::vector<Spot> spots(JsonValue object);
  /// A position, a name, or an object of those keys that gives one spot.
  [[nodiscard]] std::optional<Spot> one_spot(JsonValue value);
  /// Reads the keys `start`, `on`, `duration` and `fade`. `brief` sets a default duration.
  [[nodiscard]] Timing timing(JsonValue object, bool brief = false) const;

 private:
  void report_unloaded(JsonValue value, const Error& error);
  [[nodiscard]] std::span<const Vec2> find_points(JsonValue name, const NamedPoints& known,
                                                  std::string_view what,
                                                  std::vector<std::string_view> others = {}) const;
  [[nodiscard]] std::optional<Spot> spot_at(JsonValue value);
  void add_along_rope(JsonValue object, std::vector<Spot>& spots) const;
  void check_cue(JsonValue name) const;

  const Scene& scene_;
  std::filesystem::path folder_;
  const StageSource& source_;
  LogSink& log_;
  std::map<std::filesystem::path, Sprites> art_;
  std::optional<Sprites> label_art_;
  std::optional<NamedPoints> objects_;
  std::optional<NamedPoints> tiles_;
  std::size_t spot_count_ = 0;
  bool all_loaded_ = true;  // If not, a name that is not found may be in the file that is missing.
};

[[nodiscard]] ActorConfig read_actor(JsonValue actor, SceneFields& fields);

}  // namespace asset::view
