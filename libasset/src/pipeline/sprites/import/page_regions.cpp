#include "pipeline/sprites/import/page_regions.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/file_finder.hpp"
#include "core/file_log.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/base/read/reference.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/sprites/import/codes.hpp"

namespace asset::sprite_import {
namespace {

namespace fs = std::filesystem;

struct PageFile {
  fs::path path;
  Bytes bytes;
};

// Files are renamed and moved after they are exported, and some tools write an absolute path.
Result<PageFile> find_page_file(const RegionPage& page, bool may_use_namesake, Import& import) {
  // A web page may have a version after the name.
  const std::string reference = page.image.substr(0, page.image.find('?'));
  const fs::path stated = path_from_any_system(reference);
  const fs::path folder = page.named_in.parent_path();
  std::vector<std::string> others;
  if (stated.has_filename()) {
    const fs::path path = resolve_reference(folder, reference);
    Result<Bytes> bytes = import.files.read(path);
    if (bytes) return PageFile{path, *std::move(bytes)};
    if (bytes.error().code() != codes::file_missing) return bytes.error();
    others.push_back(to_utf8(stated.filename()));
  }
  const std::string namesake = to_utf8(page.named_in.stem()) + ".png";
  if (may_use_namesake)
    others.insert(others.end(), {namesake, to_utf8(page.named_in.stem().stem()) + ".png"});
  FileFinder finder(&import.files);
  for (const std::string& name : others) {
    const auto found = finder.find(folder, name);
    if (!found) continue;
    if (!page.image.empty()) {
      import.log.warning(
          codes::import_other_page, page.place,
          concat("there is no page ", in_quotes(page.image), ", so ", to_utf8(*found), " is used"));
    }
    ASSET_TRY(Bytes bytes, import.files.read(*found));
    return PageFile{*found, std::move(bytes)};
  }
  return Error(codes::file_missing, page.place,
               concat("there is no page ", in_quotes(page.image.empty() ? namesake : page.image)),
               "put it beside this file");
}

// The pixels of the region's picture that a triangle may cover.
Rect reach_of(const std::array<Vec2, 3>& triangle, const Region& region) {
  const auto& [a, b, c] = triangle;
  const Point offset = region.frame.offset;
  const auto whole = [](float length) { return static_cast<std::int32_t>(std::floor(length)); };
  const Point low{whole(std::min({a.x, b.x, c.x})), whole(std::min({a.y, b.y, c.y}))};
  const Point high{whole(std::max({a.x, b.x, c.x})), whole(std::max({a.y, b.y, c.y}))};
  return intersection({low.x - offset.x, low.y - offset.y, high.x - low.x + 1, high.y - low.y + 1},
                      rect_at({}, region.box.size()));
}

// As a graphics card would draw the mesh: a pixel belongs when its centre does.
void keep_covered(const Region& region, Image& pixels) {
  Image covered(pixels.size());
  const Point offset = region.frame.offset;
  for (const std::array<Vec2, 3>& triangle : region.triangles) {
    const auto& [a, b, c] = triangle;
    const Rect area = reach_of(triangle, region);
    for (std::int32_t y = area.y; y < area.bottom(); ++y) {
      for (std::int32_t x = area.x; x < area.right(); ++x) {
        const auto side = [&](Vec2 from, Vec2 to) {
          return (to.x - from.x) * (y + offset.y + 0.5 - from.y) -
                 (to.y - from.y) * (x + offset.x + 0.5 - from.x);
        };
        const auto [least, most] = std::minmax({side(a, b), side(b, c), side(c, a)});
        if (least >= 0 || most <= 0) covered.at(x, y) = pixels.at(x, y);
      }
    }
  }
  pixels = std::move(covered);
}

bool show_the_same(const Region& a, const Region& b) {
  return a.box == b.box && a.turns_clockwise == b.turns_clockwise &&
         a.frame.offset == b.frame.offset && a.frame.size == b.frame.size &&
         a.frame.flip_x == b.frame.flip_x && a.frame.flip_y == b.frame.flip_y;
}

}  // namespace

Result<Image> read_region_page(const RegionPage& page, bool may_use_namesake, Import& import) {
  ASSET_TRY(const PageFile file, find_page_file(page, may_use_namesake, import));
  Result<Image> image = decode_image(file.bytes);
  if (!image) return image.error().in_file(to_utf8(file.path));
  ASSET_CHECK(import.count_pixels(image->size().area()));
  if (page.size && page.size->area() != 0 && page.size != image->size()) {
    import.log.warning(
        codes::page_size_mismatch, page.place,
        concat(to_utf8(file.path), " is ", image->size(), " px, but this states ", *page.size),
        codes::import_outside_page.remedy);
  }
  if (page.premultiplied) unpremultiply(image->pixels());
  return image;
}

std::int64_t pixels_cut(const Region& region, const Image& page) {
  return std::clamp<std::int64_t>(region.box.size().area(), 0, page.size().area());
}

Result<void> check_room_for(std::span<const Region> regions, const Image& page, Import& import) {
  std::int64_t pixels = 0;
  for (const Region& region : regions) {
    const std::int64_t cut = pixels_cut(region, page);
    pixels += cut;
    for (const std::array<Vec2, 3>& triangle : region.triangles)
      ASSET_CHECK(import.count_pixels(std::min(cut, reach_of(triangle, region).size().area())));
  }
  return import.check_room(std::ssize(regions), pixels);
}

ImportedFrame cut_region(const Region& region, const Image& page, Import& import) {
  const Frame& stated = region.frame;
  ImportedFrame cut{{.name = stated.name,
                     .offset = stated.offset,
                     .size = stated.size,
                     .anchor = stated.anchor,
                     .nine_slice = stated.nine_slice,
                     .boxes = stated.boxes,
                     .points = stated.points},
                    {},
                    region.duration_us};
  if (stated.size.width <= 0) cut.frame.size.width = std::max(region.box.width, 1);
  if (stated.size.height <= 0) cut.frame.size.height = std::max(region.box.height, 1);
  Rect on_page = region.box;
  if (region.turns_clockwise % 2 != 0) std::swap(on_page.width, on_page.height);
  if (on_page.width == 0 || on_page.height == 0) return cut;
  if (on_page.empty() || !contains(page.bounds(), on_page)) {
    import.log.error(codes::import_outside_page, region.place,
                     concat("the frame ", in_quotes(stated.name), " lies at ", on_page,
                            ", but its page is ", page.size(), " px"));
    cut.frame = {.name = stated.name, .size = {1, 1}};
    return cut;
  }
  cut.pixels = crop(page, on_page);
  for (int turn = 0; turn < region.turns_clockwise; ++turn)
    cut.pixels = turned_anticlockwise(cut.pixels);
  if (stated.flip_x) mirror_left_right(cut.pixels);
  if (stated.flip_y) mirror_top_bottom(cut.pixels);
  if (!region.triangles.empty()) keep_covered(region, cut.pixels);
  return cut;
}

void tidy_region_names(std::span<RegionPage> pages, const ImportOptions& options) {
  std::map<std::string, std::set<std::string>, std::less<>> spellings;
  for (const RegionPage& page : pages) {
    for (const Region& region : page.regions)
      spellings[std::string(without_image_extension(region.frame.name))].insert(region.frame.name);
  }
  std::size_t number = 0;
  for (RegionPage& page : pages) {
    for (Region& region : page.regions) {
      std::string& name = region.frame.name;
      const auto& [stem, named_so] = *spellings.find(without_image_extension(name));
      if (!options.keep_extension && named_so.size() == 1) name = stem;
      if (name.empty()) name = concat(number);
      ++number;
    }
  }
}

Result<std::vector<FrameId>> add_regions(std::span<RegionPage> pages, Import& import) {
  tidy_region_names(pages, import.options);
  std::vector<FrameId> ids;
  const std::filesystem::path* previous_file = nullptr;
  for (const RegionPage& page : pages) {
    const bool is_first = previous_file == nullptr || *previous_file != page.named_in;
    previous_file = &page.named_in;
    const Result<Image> image = read_region_page(page, is_first, import);
    if (!image && image.error().code() == codes::over_limit) return image.error();
    if (!image) {
      image.error().write_to(import.log);
      ids.resize(ids.size() + page.regions.size());
      continue;
    }
    ASSET_CHECK(check_room_for(page.regions, *image, import));
    std::map<std::string_view, std::pair<const Region*, FrameId>> by_name;
    for (const Region& region : page.regions) {
      const auto twin = by_name.find(region.frame.name);
      if (twin != by_name.end() && show_the_same(*twin->second.first, region)) {
        ids.push_back(twin->second.second);
        continue;
      }
      ImportedFrame cut = cut_region(region, *image, import);
      cut.may_join_by_name = true;
      cut.libgdx = region.libgdx;
      ASSET_TRY(const FrameId id, import.add_frame(std::move(cut)));
      by_name.try_emplace(region.frame.name, &region, id);
      ids.push_back(id);
    }
  }
  if (ids.empty()) return Error(codes::import_damaged, {}, "the file lists no frames");
  return ids;
}

}  // namespace asset::sprite_import
