#include "pipeline/sprites/pack/recipe/page_format.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"

namespace asset {
namespace {

constexpr std::string_view page_format_names[] = {
    "png",  "png8",    "webp",    "jpg",     "bc1",       "bc3",      "bc7",
    "astc", "astc5x5", "astc6x6", "astc8x8", "astc10x10", "astc12x12"};

}  // namespace

std::string_view to_string(PageFormat format) {
  return page_format_names[static_cast<std::size_t>(format)];
}

Result<std::vector<PageFormat>> parse_page_formats(std::string_view text) {
  std::vector<PageFormat> formats;
  for (const std::string_view item : text.empty() ? std::vector{text} : split(text, ',')) {
    const std::string_view name = trim(item) == "astc4x4" ? "astc" : trim(item);
    ASSET_TRY(const std::size_t position, parse_choice(name, page_format_names));
    const auto format = static_cast<PageFormat>(position);
    if (std::ranges::find(formats, format) != formats.end())
      return unexpected_value("each format once", text);
    formats.push_back(format);
  }
  return formats;
}

}  // namespace asset
