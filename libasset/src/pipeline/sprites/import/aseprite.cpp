// Aseprite's own files: which layers are drawn, and what the frames and clips are called.

#include <algorithm>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/names.hpp"
#include "pipeline/picture/aseprite/aseprite_painter.hpp"
#include "pipeline/sprites/import/aseprite_timeline.hpp"
#include "pipeline/sprites/import/codes.hpp"
#include "pipeline/sprites/import/formats.hpp"

namespace asset::sprite_import {
namespace {

enum class LayerUse : std::uint8_t { drawn, hidden, excluded };

// A name such as "arm [left]" is a glob that would not match itself.
bool names_layer(std::string_view glob, const AsepriteLayer& layer) {
  return glob == layer.name || glob == layer.path || glob_matches(glob, layer.name) ||
         glob_matches(glob, layer.path);
}

// A layer that is asked for is drawn even if hidden. A group brings those that are visible in it.
std::vector<LayerUse> choose_layers(std::span<const AsepriteLayer> layers,
                                    const ImportOptions& options) {
  std::vector<LayerUse> uses;
  for (const AsepriteLayer& layer : layers) {
    const auto among = [&](const std::vector<std::string>& globs) {
      return std::any_of(globs.begin(), globs.end(),
                         [&](const std::string& glob) { return names_layer(glob, layer); });
    };
    const LayerUse inherited = layer.parent             ? uses[*layer.parent]
                               : options.layers.empty() ? LayerUse::drawn
                                                        : LayerUse::hidden;
    if (inherited == LayerUse::excluded || layer.reference || among(options.excluded_layers)) {
      uses.push_back(LayerUse::excluded);
    } else {
      uses.push_back(among(options.layers) ? LayerUse::drawn
                     : layer.visible       ? inherited
                                           : LayerUse::hidden);
    }
  }
  return uses;
}

Result<void> check_layer_choice(std::span<const AsepriteLayer> layers, bool any_is_drawn,
                                Import& import) {
  std::vector<std::string_view> paths;
  for (const AsepriteLayer& layer : layers) paths.push_back(layer.path);
  const std::string listed = "its layers are " + join(paths, ", ");
  for (const std::string& glob : import.options.layers) {
    if (std::any_of(layers.begin(), layers.end(),
                    [&](const AsepriteLayer& layer) { return names_layer(glob, layer); }))
      continue;
    const std::string nearest = suggest(glob, paths);
    const std::string cause = "no layer matches " + in_quotes(glob);
    if (!any_is_drawn)
      return Error(codes::import_no_layer, {}, cause, nearest.empty() ? listed : nearest);
    import.log.warning(codes::import_no_layer, {}, cause, nearest.empty() ? listed : nearest);
  }
  if (!any_is_drawn)
    import.log.warning(codes::import_no_layer, {}, "every layer is hidden or excluded", listed);
  return {};
}

// Artists keep events on a hidden layer too, so those go with whatever is drawn.
void add_cel_markers(const AsepriteDocument& document, std::span<const std::size_t> layers,
                     std::span<const LayerUse> uses, Strip& strip) {
  for (std::uint32_t number = 0; number < document.frames.size(); ++number) {
    std::set<std::string_view> seen;
    for (const auto& [layer, cel] : document.frames[number].cels) {
      const bool counts = uses[layer] == LayerUse::hidden ||
                          std::binary_search(layers.begin(), layers.end(), layer);
      if (counts && !cel.text.empty() && seen.insert(cel.text).second)
        strip.markers.emplace(number, cel.text);
    }
  }
}

void name_lost_blend_modes(const AsepriteDocument& document, std::size_t index, Import& import) {
  for (std::optional at = index; at; at = document.layers[*at].parent) {
    if (document.layers[*at].blend == AsepriteBlend::normal) continue;
    return import.left_out({}, concat("the layer ", in_quotes(document.layers[index].path),
                                      " loses its blend mode when it is split off"));
  }
}

Result<void> check_painted_size(const AsepriteDocument& document,
                                std::span<const std::size_t> drawn, AsepritePainter& painter,
                                const Import& import) {
  const bool split = import.options.split_layers;
  const std::size_t strips = split ? drawn.size() : 1;
  const auto frames = static_cast<std::int64_t>(strips * document.frames.size());
  std::int64_t pixels = 0;
  for (std::size_t strip = 0; strip < strips; ++strip) {
    for (const AsepriteFrame& frame : document.frames) {
      ASSET_TRY(const std::int64_t more,
                painter.measure(frame, split ? drawn.subspan(strip, 1) : drawn));
      pixels += more;
      ASSET_CHECK(import.check_room(frames, pixels));
    }
  }
  return {};
}

}  // namespace

bool is_aseprite(const Import& import) { return is_aseprite_file(import.bytes); }

Result<void> import_aseprite(Import& import) {
  ASSET_TRY(AsepriteDocument document, parse_aseprite(import.bytes));
  for (const std::string& feature : document.left_out)
    import.left_out({}, "an atlas has no place for " + feature);
  name_slices(document.slices, import.log);
  const std::vector<LayerUse> uses = choose_layers(document.layers, import.options);
  std::vector<std::size_t> drawn;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (uses[i] == LayerUse::drawn && document.layers[i].kind != AsepriteLayer::Kind::group)
      drawn.push_back(i);
  }
  ASSET_CHECK(check_layer_choice(document.layers, !drawn.empty(), import));

  AsepritePainter painter(document);
  ASSET_CHECK(check_painted_size(document, drawn, painter, import));
  const auto add_strip = [&](Strip strip, std::span<const std::size_t> layers) -> Result<void> {
    strip.is_still = document.frames.size() == 1;
    for (std::uint32_t number = 0; number < document.frames.size(); ++number) {
      ASSET_TRY(PaintedCels cels, painter.paint(document.frames[number], layers));
      ImportedFrame frame{{.offset = cels.offset, .size = document.size},
                          std::move(cels.pixels),
                          document.frames[number].duration_us};
      frame.frame.name = strip.is_still ? strip.name : name_below(strip.name, concat(number));
      // Numbered files of one frame each play as numbered images do.
      frame.may_join_by_name = frame.frame.name.empty();
      if (frame.may_join_by_name && document.tags.empty()) frame.duration_us = 0;
      ASSET_CHECK(
          add_strip_frame(std::move(frame), number, nullptr, document.slices, strip, import));
    }
    add_cel_markers(document, layers, uses, strip);
    add_strip_clips(strip, document.tags, import);
    return {};
  };
  if (!import.options.split_layers) return add_strip({}, drawn);
  UniqueNames names("layer");
  for (const std::size_t& index : drawn) {
    name_lost_blend_modes(document, index, import);
    ASSET_CHECK(add_strip({names.claim(document.layers[index].path, import.log)}, {&index, 1}));
  }
  return {};
}

}  // namespace asset::sprite_import
