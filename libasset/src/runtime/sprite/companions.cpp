#include <asset/sprite/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "sprite/named_list.hpp"
#include "sprite/page_files.hpp"

namespace asset {

Result<StatedImage> find_companion(const Page& page, std::string_view name,
                                   const std::filesystem::path& manifest) {
  if (const auto index = find_by_name(page.companions, name))
    return StatedImage{page.companions[*index].files, page.size, manifest};
  return Error(codes::unknown_companion, {to_utf8(manifest)},
               "the pages have no companion named " + in_quotes(name),
               suggest_name(page.companions, name));
}

Result<std::vector<Image>> load_companion_pages(const Atlas& atlas,
                                                const std::filesystem::path& manifest,
                                                std::string_view name, const LoadOptions& options) {
  std::vector<Image> images;
  for (const Page& page : atlas.pages()) {
    ASSET_TRY(const StatedImage stated, find_companion(page, name, manifest));
    ASSET_TRY(images.emplace_back(), read_page_image(stated, options));
  }
  return images;
}

}  // namespace asset
