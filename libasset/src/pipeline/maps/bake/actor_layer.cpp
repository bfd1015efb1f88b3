#include "pipeline/maps/bake/actor_layer.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "iso/formats.hpp"
#include "iso/map_data.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"

namespace asset {
namespace {

// Splits `AbovePlayer_2` into `above` and `player`, and drops the `s` of a plural. `TreeTops` stays
// one word.
std::vector<std::string> words_of(std::string_view name) {
  std::string spaced;
  bool after_lower = false;
  for (const char letter : name) {
    const bool upper = letter >= 'A' && letter <= 'Z';
    const bool lower = letter >= 'a' && letter <= 'z';
    if (upper && after_lower) spaced += ' ';
    spaced += upper || lower ? letter : ' ';
    after_lower = lower;
  }
  std::vector<std::string> words;
  for (std::string_view word : split(spaced, ' ')) {
    if (word.ends_with('s') || word.ends_with('S')) word.remove_suffix(1);
    if (word.empty()) continue;
    const std::string lower = lower_ascii(word);
    const std::string joined = words.empty() ? "" : words.back() + lower;
    if (joined == "foreground" || joined == "treetop") {
      words.back() = joined;
    } else {
      words.push_back(lower);
    }
  }
  return words;
}

bool has_word(std::string_view name, std::initializer_list<std::string_view> keywords) {
  const std::vector<std::string> words = words_of(name);
  return std::ranges::find_first_of(words, keywords) != words.end();
}

bool is_named(const MapLayer& layer, std::initializer_list<std::string_view> keywords) {
  return has_word(layer.name, keywords) || has_word(layer.group, keywords);
}

bool is_named_for_actors(const MapLayer& layer) {
  return is_named(layer, {"actor", "character", "entity", "entitie", "player", "npc", "spawn"});
}

// A group such as `Floor 1` holds the roofs of that floor too.
bool is_named_as_ground(const MapLayer& layer) {
  const std::initializer_list<std::string_view> words{"ground", "floor", "water", "below", "under"};
  if (has_word(layer.name, words)) return true;
  return has_word(layer.group, words) && !is_named_for_actors(layer) &&
         !has_word(layer.name, {"overhead", "roof", "rooftop", "ceiling", "canopy", "treetop"});
}

bool is_tile_layer(const SourceLayer& source) { return source.layer.kind == LayerKind::tiles; }
bool shows_tiles(const SourceLayer& source) {
  return is_tile_layer(source) && source.layer.visible;
}

bool shows_objects(const SourceLayer& source) {
  return source.layer.visible &&
         std::ranges::any_of(source.layer.objects,
                             [](const MapObject& object) { return object.tile != 0; });
}

// Returns the number of layers below the first whose name says that it covers actors.
std::size_t count_below_roofs(std::span<const SourceLayer> layers) {
  const auto is_inhabited = [](const SourceLayer& source) {
    return source.layer.kind == LayerKind::objects &&
           (shows_objects(source) || is_named_for_actors(source.layer));
  };
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const MapLayer& layer = layers[i].layer;
    if (!is_tile_layer(layers[i]) || std::ranges::none_of(layers.first(i), shows_tiles) ||
        is_named_as_ground(layer))
      continue;
    if (is_named(layer,
                 {"above", "over", "overhead", "roof", "rooftop", "ceiling", "canopy", "treetop"}))
      return i;
    // In a side view, this is often the terrain.
    if (is_named(layer, {"foreground"}) && std::ranges::none_of(layers.subspan(i), is_inhabited))
      return i;
  }
  return layers.size();
}

template <class Test>
bool has_tile(const SourceMap& map, const SourceLayer& source, Test test) {
  return is_tile_layer(source) && std::ranges::any_of(source.cells, [&](std::uint32_t bits) {
           return bits != 0 && test(map.tiles.at(unpack_tile(bits).tile));
         });
}

bool has_tall_tiles(const SourceMap& map, const SourceLayer& source) {
  const auto cell_height = static_cast<float>(map.info.projection.tile.height);
  return has_tile(map, source,
                  [&](const SourceTile& each) { return each.tile.visible.height > cell_height; });
}

// Hills hide actors only in their own layer.
bool has_raised_tiles(const SourceMap& map, const SourceLayer& source) {
  return source.height != 0 ||
         std::ranges::any_of(map.heights, [](std::int16_t height) { return height != 0; }) ||
         has_tile(map, source, [](const SourceTile& each) { return each.height != 0; });
}

// Returns the index with the highest rank, and of equal ones the last.
template <class Rank>
std::size_t index_of_best(std::size_t count, Rank rank) {
  std::size_t best = 0;
  auto best_rank = rank(0);
  for (std::size_t i = 1; i < count; ++i) {
    const auto own_rank = rank(i);
    if (own_rank < best_rank) continue;
    best = i;
    best_rank = own_rank;
  }
  return best;
}

std::optional<std::size_t> best_object_layer(std::span<const SourceLayer> layers) {
  const bool has_ground = std::ranges::any_of(layers, shows_tiles);
  const auto rank = [&](std::size_t i) {
    const MapLayer& layer = layers[i].layer;
    const bool is_suitable = layer.kind == LayerKind::objects && layer.parallax == Vec2{1, 1} &&
                             !is_named(layer, {"collision", "collider"}) &&
                             (has_ground ? std::ranges::any_of(layers.first(i), shows_tiles)
                                         : is_named_for_actors(layer));
    return std::tuple(is_suitable, is_named_for_actors(layer) && shows_objects(layers[i]),
                      shows_objects(layers[i]), is_named_for_actors(layer),
                      std::ranges::any_of(layers.subspan(i), shows_tiles));
  };
  if (layers.empty()) return std::nullopt;
  const std::size_t best = index_of_best(layers.size(), rank);
  return std::get<0>(rank(best)) ? std::optional(best) : std::nullopt;
}

// An editor that has entities needs no guess from other layers. Its tiles are square, so a large
// one is of a coarser grid and not tall.
std::optional<std::size_t> best_entity_layer(const SourceMap& map) {
  const auto rank = [&](std::size_t i) {
    const MapLayer& layer = map.layers[i].layer;
    return std::tuple(map.layers[i].is_for_entities, layer.parallax == Vec2{1, 1},
                      is_named_for_actors(layer), shows_objects(map.layers[i]),
                      !layer.objects.empty());
  };
  if (map.layers.empty() || std::ranges::any_of(map.layers, [&](const SourceLayer& source) {
        return shows_tiles(source) && has_raised_tiles(map, source);
      }))
    return std::nullopt;
  const std::size_t best = index_of_best(map.layers.size(), rank);
  return map.layers[best].is_for_entities ? std::optional(best) : std::nullopt;
}

std::size_t add_top_layer(SourceMap& map) {
  std::int32_t top = map.layers.empty() ? 0 : -max_depth_layer;
  for (const SourceLayer& each : map.layers)
    top = std::max(top, each.layer.depth_layer + (each.stated_depth_layer ? 0 : 1));
  map.layers.push_back({{.name = "actors",
                         .kind = LayerKind::objects,
                         .depth_layer = std::min(top, max_depth_layer)}});
  return map.layers.size() - 1;
}

std::size_t default_actor_layer(SourceMap& map) {
  const auto layers = std::span(std::as_const(map.layers)).first(count_below_roofs(map.layers));
  const bool needs_tile_layer = std::ranges::any_of(layers, [&](const SourceLayer& source) {
    return shows_tiles(source) && (has_tall_tiles(map, source) || has_raised_tiles(map, source));
  });
  std::optional<std::size_t> objects = best_entity_layer(map);
  if (!objects && !needs_tile_layer) objects = best_object_layer(layers);
  if (objects) {
    SourceLayer& chosen = map.layers[*objects];
    // Objects that share a depth layer are sorted by depth, with or without actors.
    chosen.layer.keeps_order =
        shows_objects(chosen) &&
        std::ranges::count_if(map.layers, [&](const SourceLayer& other) {
          return other.layer.depth_layer == chosen.layer.depth_layer &&
                 (is_tile_layer(other) || other.layer.kind == LayerKind::objects);
        }) == 1;
    return *objects;
  }
  if (std::ranges::none_of(layers, is_tile_layer)) return add_top_layer(map);
  return index_of_best(layers.size(), [&](std::size_t i) {
    return std::tuple(is_tile_layer(layers[i]), layers[i].layer.visible,
                      layers[i].layer.blend == BlendMode::normal, has_tall_tiles(map, layers[i]),
                      layers[i].layer.depth_layer);
  });
}

}  // namespace

Result<std::size_t> choose_actor_layer(SourceMap& map, std::string_view name) {
  if (name.empty()) name = map.actor_layer;
  if (name.empty()) return default_actor_layer(map);
  std::vector<MapLayer> names;
  names.reserve(map.layers.size());
  for (const SourceLayer& source : map.layers)
    names.push_back({.name = source.layer.name, .group = source.layer.group});
  Result<std::size_t> found = layer_by_name(names, name);
  if (found) return found;
  const Diagnostic fault = found.error().diagnostics().front();
  return for_flag("--actor-layer", Error(codes::usage, {}, fault.cause, fault.remedy));
}

}  // namespace asset
