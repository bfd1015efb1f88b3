#include "pipeline/sprites/pack/settle_formats.hpp"

#include <algorithm>
#include <bit>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/picture/encode/webp.hpp"
#include "pipeline/picture/texture/astc.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/pack/recipe/cell_rules.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "pipeline/sprites/pack/recipe/page_choice.hpp"
#include "pipeline/sprites/pack/recipe/page_rules.hpp"

namespace asset {
namespace {

Result<void> adapt_to_blocks(PackSettings& settings) {
  if (std::ranges::max(settings.formats) >= PageFormat::astc) ASSET_CHECK(check_astc_is_built());
  // Blocks cannot be premultiplied when they are loaded, so the GPU filters straight alpha.
  if (!settings.alpha) settings.alpha = AlphaMode::bleed;
  if (!settings.zstd) settings.zstd = gives_godot_blocks(settings);
  if (settings.power_of_two && !std::has_single_bit(static_cast<unsigned>(mixed_side(settings)))) {
    return Error(codes::settings_conflict, {}, "no power of two is a whole number of these blocks",
                 "use astc or astc8x8, or leave out --pot");
  }
  return {};
}

}  // namespace

// A ring of one texel hides a cut only if each texel is stored as its twin across the cut is.
Result<void> check_pieces(const PackSettings& settings) {
  const auto refuse = [](std::string_view what, std::string_view remedy) {
    return Error(codes::settings_conflict, {},
                 concat("--layout pieces would show seams with ", what),
                 concat(remedy, ", or use --layout tight"));
  };
  if (settings.mipmaps > 0) return refuse("mipmaps", "leave out --mipmaps");
  if (settings.has_format(PageFormat::jpg)) return refuse("jpg pages", "choose another --format");
  if (settings.has_format(PageFormat::webp) && settings.quality.value_or(100) < 100)
    return refuse("lossy webp pages", "leave out --quality");
  if (settings.has_format(PageFormat::png8) && settings.dither)
    return refuse("dithering", "leave out --dither");
  return {};
}

Result<void> settle_formats(PackSettings& settings, LogSink& log) {
  for (const Exporter* exporter : settings.exports)
    ASSET_CHECK(choose_page_format(*exporter, settings.formats, settings.mipmaps));
  if (settings.layout == PageLayout::pieces) {
    ASSET_CHECK(check_pieces(settings));
  } else if (settings.quads) {
    log.warning(codes::setting_set_aside, {}, "--quads is set aside, since no sprite is cut",
                "add --layout pieces");
  }
  const auto is_ktx2 = [](PageFormat format) { return block_format_of(format).has_value(); };
  if (std::ranges::any_of(settings.formats, is_ktx2)) {
    ASSET_CHECK(adapt_to_blocks(settings));
  } else if (settings.zstd == true) {
    log.warning(codes::setting_set_aside, {}, "--zstd is set aside, since no page is a KTX2 file",
                "add --format bc7 or astc");
  }
  const auto has_quality = [&](PageFormat format) {
    return format != PageFormat::png && !is_ktx2(format);
  };
  if (settings.quality && std::ranges::none_of(settings.formats, has_quality)) {
    const bool is_png = settings.formats == std::vector{PageFormat::png};
    log.warning(codes::setting_set_aside, {},
                concat("--quality is set aside, since ",
                       is_png ? "png loses nothing" : "blocks have a fixed size"),
                is_png ? "add --format png8, webp or jpg" : "use --effort");
  }
  if (settings.dither && !settings.has_format(PageFormat::png8)) {
    log.warning(codes::setting_set_aside, {}, "--dither is set aside, since no page has a palette",
                "add --format png8");
  }
  if (PageRules::from(settings) && !PageRules::from(placement_settings(settings))) {
    return Error(codes::settings_conflict, {},
                 concat("these formats and mipmaps need cells in steps of ",
                        placement_settings(settings).align, " px, which a page of at most ",
                        settings.max_size, " px has no room for"),
                 "ask for fewer --mipmaps, or raise --max-size");
  }
  if (settings.has_format(PageFormat::webp)) {
    settings.max_size = {std::min(settings.max_size.width, largest_webp_side),
                         std::min(settings.max_size.height, largest_webp_side)};
  }
  return {};
}

Result<void> as_usage_error(const Result<void>& settled) {
  if (settled) return {};
  const Diagnostic fault = settled.error().diagnostics().front();
  return Error(codes::usage, {}, fault.cause,
               fault.remedy.empty() ? fault.code.remedy : fault.remedy);
}

}  // namespace asset
