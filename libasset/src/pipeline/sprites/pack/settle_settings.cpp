#include "pipeline/sprites/pack/settle_settings.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/export/exporters.hpp"
#include "pipeline/sprites/pack/place/shared_layout.hpp"
#include "pipeline/sprites/pack/recipe/cell_rules.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "pipeline/sprites/pack/settle_formats.hpp"

namespace asset {
namespace {

Error contradiction(std::string cause, std::string remedy = {}) {
  return {codes::settings_conflict, {}, std::move(cause), std::move(remedy)};
}

std::optional<std::string> text_of_setting(const Setting& setting, JsonValue value) {
  if (setting.value_name.empty()) {
    const auto is_on = value.boolean();
    return is_on ? std::optional<std::string>(*is_on ? "true" : "false") : std::nullopt;
  }
  if (value.kind() == JsonKind::number) return concat(value.number(-1e300, 1e300).value_or(0));
  if (!setting.value_name.ends_with(",...") || value.kind() != JsonKind::array)
    return std::optional<std::string>(value.string());
  std::vector<std::string_view> items;
  for (const JsonValue item : value.items()) {
    if (const auto name = item.string()) items.push_back(*name);
  }
  return items.empty() ? "none" : join(items, ",");
}

Result<void> adapt_to_exports(PackSettings& settings, LogSink& log) {
  const auto lacking = [&](unsigned feature) {
    std::vector<std::string_view> names;
    for (const Exporter* exporter : settings.exports) {
      if ((exporter->lacks & feature) != 0) names.push_back(exporter->name);
    }
    return join(names, " and ");
  };
  const auto turn_off = [&](bool& allowed, unsigned feature, std::string_view flag,
                            std::string_view how) {
    if (lacking(feature).empty() || !std::exchange(allowed, false)) return;
    log.warning(codes::setting_set_aside, {},
                concat(flag, " is set aside, since ", lacking(feature),
                       " cannot draw sprites that are stored ", how));
  };
  if (settings.layout == PageLayout::pieces && !lacking(lack::pieces).empty()) {
    return contradiction(lacking(lack::pieces) + " cannot draw sprites that are cut into pieces",
                         "use --layout tight for this export");
  }
  const auto is_libgdx = [](const Exporter* each) { return each->name.starts_with("libgdx"); };
  if (std::ranges::count_if(settings.exports, is_libgdx) > 1)
    return contradiction("libgdx and libgdx-legacy write the same file", "export one of them");
  turn_off(settings.rotate, lack::rotation, "--rotate", "turned");
  turn_off(settings.mirror, lack::mirroring, "--mirror", "as mirror images");
  const auto named_files = std::ranges::count_if(settings.exports, [](const Exporter* exporter) {
    return exporter->data_files != DataFiles::fixed;
  });
  if (!settings.data_file.empty() && named_files != 1) {
    return contradiction(concat("--data-file names the file of one export, but ", named_files,
                                " of these have such a file"),
                         "export one of phaser, pixi, json-hash, json-array, starling and libgdx");
  }
  settings.clips_need_one_page = !lacking(lack::clips_across_pages).empty();
  if (!settings.alpha && !lacking(lack::premultiplying_on_load).empty())
    settings.alpha = AlphaMode::bleed;
  if (settings.alpha == AlphaMode::premultiply && !lacking(lack::premultiplied).empty()) {
    return contradiction(lacking(lack::premultiplied) + " would draw premultiplied pages too dark",
                         "use --alpha bleed against dark fringes");
  }
  return {};
}

}  // namespace

void take_output_settings(PackRecipe& recipe, std::span<const FlagValue> flags) {
  for (const Setting& setting : pack_settings()) {
    if (setting.scope != Setting::Scope::output) continue;
    const bool is_overridden =
        std::ranges::find(flags, &setting, &FlagValue::setting) != flags.end();
    std::optional<std::pair<std::string, Place>> first;
    for (const PackRecipe::File& file : recipe.files) {
      const JsonValue value = file.root[setting.key];
      const auto text = text_of_setting(setting, value);
      if (!text) continue;
      PackSettings unused;
      if (const auto applied = setting.apply(is_overridden ? unused : recipe.settings, *text);
          !applied) {
        const Diagnostic fault = applied.error().diagnostics().front();
        value.report(codes::json_bad_value, fault.cause, fault.remedy);
      } else if (!first) {
        first.emplace(*text, value.place());
      } else if (!is_overridden && first->first != *text) {
        value.report(
            codes::settings_conflict,
            concat("this is ", *text, ", but ", to_string(first->second), " says ", first->first));
      }
    }
  }
}

Result<void> settle_settings(PackSettings& settings, LogSink& log) {
  ASSET_CHECK(adapt_to_exports(settings, log));
  ASSET_CHECK(settle_formats(settings, log));
  const bool is_grid = settings.layout == PageLayout::grid;
  if (is_grid && settings.keep_layout)
    return contradiction("a grid sheet is in the order of its names, so it cannot keep a layout");
  const bool is_cut = settings.layout == PageLayout::pieces;
  if (is_cut && settings.keep_layout)
    return contradiction("pieces are cut anew by each run, so they cannot keep a layout");
  if (settings.more_scales.empty() || is_cut) return {};
  if (is_grid) {
    return contradiction("grid sheets of several scales cannot share a layout",
                         "pack once for each scale");
  }
  ASSET_CHECK(SharedLayout::from(placement_settings(settings)));
  return {};
}

}  // namespace asset
