#include "pipeline/sprites/pack/write/page_files.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "sprite/page_files.hpp"

namespace asset {
namespace {

std::string page_suffix(PageFormat format, const PackSettings& settings) {
  if (block_format_of(format)) return concat('.', to_string(format), ".ktx2");
  if (format != PageFormat::png8) return concat('.', to_string(format));
  return settings.has_format(PageFormat::png) ? ".png8.png" : ".png";
}

std::int64_t texture_memory(PageFormat format, Size size, std::int32_t mipmaps) {
  const TextureFormat stored_as = block_format_of(format).value_or(TextureFormat::rgba8);
  std::size_t bytes = 0;
  for (std::int32_t level = 0; level <= mipmaps; ++level)
    bytes += texture_bytes(stored_as, level_size(size, level));
  return static_cast<std::int64_t>(bytes);
}

}  // namespace

std::vector<PageFile> name_page_files(std::string_view stem, const PackSettings& settings) {
  std::vector<PageFile> files;
  files.reserve(settings.formats.size());
  for (const PageFormat format : settings.formats)
    files.push_back({concat(stem, page_suffix(format, settings)), std::string(to_string(format))});
  return files;
}

Result<std::vector<FormatCost>> add_page_files(std::span<const RowSource> images,
                                               std::span<std::vector<PageFile>* const> files,
                                               TexelKind kind, const std::filesystem::path& folder,
                                               const PackSettings& settings, OutputSet& outputs,
                                               Job& job) {
  std::vector<FormatCost> costs;
  for (const PageFormat format : settings.formats) {
    ASSET_TRY(const auto encoded, encode_pages(images, format, kind, settings, job));
    FormatCost cost{format};
    for (std::size_t i = 0; i < images.size(); ++i) {
      PageFile& file = (*files[i])[costs.size()];
      file.crc32 = encoded[i].crc32;
      ASSET_CHECK(outputs.add(folder / path_from_utf8(file.image), encoded[i].bytes,
                              {.pixel_crc32 = is_png(file) ? file.crc32 : std::nullopt}));
      cost.file_bytes += std::ssize(encoded[i].bytes);
      cost.texture_bytes += texture_memory(format, images[i].size, settings.mipmaps);
      cost.error.add(encoded[i].error);
    }
    costs.push_back(cost);
  }
  return costs;
}

}  // namespace asset
