#include "pipeline/infinity/mos_bam/source_pages.hpp"

#include <algorithm>
#include <asset/infinity/codes.hpp>

#include "core/file_finder.hpp"
#include "core/file_log.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/infinity/unpack/any_format.hpp"

namespace asset {

Result<SourcePages> SourcePages::load(const Container& file, const std::filesystem::path& path,
                                      const infinity::TilesetOptions& options) {
  std::map<std::uint32_t, std::vector<std::uint32_t>> blocks_of_page;
  for (std::uint32_t block = 0; block < file.blocks.size(); ++block)
    blocks_of_page[file.blocks[block].page].push_back(block);
  FileFinder finder(options.files);
  SourcePages pages;
  const auto load_page = [&](std::uint32_t number,
                             std::vector<std::uint32_t> blocks) -> Result<void> {
    const std::string name = mos_page_name(number) + ".PVRZ";
    const auto found = finder.find(path.parent_path(), options.search_folders, name);
    if (!found) {
      return Error(codes::page_missing, {to_utf8(path)},
                   concat("the page ", name, " is missing; it holds ", list_of("block", blocks)));
    }
    ASSET_TRY(Bytes bytes, finder.files().read(*found));
    Result<infinity::Pvrz> texture = parse_any_pvrz(bytes);
    if (!texture) {
      Diagnostic defect = texture.error().in_file(to_utf8(*found)).diagnostics().front();
      return Error(defect.code, defect.place,
                   concat(defect.cause, "; it holds ", list_of("block", blocks), " of ",
                          to_utf8(path.filename())));
    }
    const Rect bounds = rect_at({}, texture->size);
    pages.files_[number] = std::move(bytes);
    pages.textures_[number] = *std::move(texture);
    std::erase_if(blocks, [&](auto block) { return contains(bounds, file.blocks[block].source); });
    if (blocks.empty()) return {};
    return Error(codes::outside_page, {to_utf8(path)},
                 concat(to_utf8(found->filename()), " is ", bounds.size(), " px, which leaves out ",
                        list_of("block", blocks), ", from ", file.blocks[blocks[0]].source));
  };
  DiagnosticList defects;
  for (const auto& [number, blocks] : blocks_of_page) {
    if (const Result<void> page = load_page(number, blocks); !page) page.error().write_to(defects);
  }
  pages.whole_ = !defects.has_errors();
  if (!pages.whole_ && !options.lenient) return Error(defects);
  for (const Diagnostic& defect : defects.items()) {
    FileLog(options.log, to_utf8(path))
        .warning(defect.code, defect.place, defect.cause + "; that part stays transparent");
  }
  return pages;
}

bool SourcePages::has_etc_pages() const {
  return std::ranges::any_of(textures_, [](const auto& page) { return is_etc_page(page.second); });
}

Image SourcePages::draw(Size size, std::span<const PageBlock> blocks) const {
  Image picture(size);
  for (const auto& [number, source, target] : blocks) {
    const auto page = textures_.find(number);
    const Rect shown = intersection(rect_at(target, source.size()), picture.bounds());
    if (page == textures_.end() || shown.empty()) continue;
    const infinity::Pvrz& texture = page->second;
    if (!contains(rect_at({}, texture.size), source)) continue;
    const Image texels = infinity::decode_blocks(texture, rect_at(source.origin(), shown.size()));
    copy_pixels(texels, texels.bounds(), picture, target);
  }
  return picture;
}

}  // namespace asset
