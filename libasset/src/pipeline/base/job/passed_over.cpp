#include "pipeline/base/job/passed_over.hpp"

#include <algorithm>
#include <iterator>

#include "core/text.hpp"
#include "pipeline/base/job/codes.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

struct FileClass {
  std::string_view noun;
  std::string_view extensions;  // Each with a blank after it.
  // Whether only a namesake of this class can stand in. An area's files all have one name, and its
  // minimap is no substitute for its tileset.
  bool needs_own_class = false;
};

constexpr FileClass file_classes[] = {
    {"picture",
     ".apng .ase .aseprite .astc .avif .bmp .clip .dds .eps .exr .gif .hdr .heic .heif .ico .iff "
     ".j2k .jfif .jp2 .jpe .jpeg .jpg .jxl .kra .ktx .ktx2 .lbm .ora .pam .pbm .pcx .pdn .pgm "
     ".piskel .png .pnm .ppm .psb .psd .pvr .pxo .pyxel .qoi .sai .svg .svgz .tga .tif .tiff "
     ".webp .xcf .xpm .ai .afphoto .procreate "},
    {"map", ".ldtk .ldtkl .tmj .tmx .tsj .tsx .world "},
    {"tileset", ".tbc .tis .tiz ", true},
    {"game file", ".bam .bif .cbf .mbc .mos .moz .pvrz .wed "},
    {"PLT paper doll", ".plt "},
};

const FileClass* class_of(const fs::path& file) {
  if (!file.has_extension()) return nullptr;
  const std::string key = lower_ascii(to_utf8(file.extension())) + ' ';
  const auto* found = std::ranges::find_if(file_classes, [&](const FileClass& each) {
    return each.extensions.find(key) != std::string_view::npos;
  });
  return found == std::end(file_classes) ? nullptr : found;
}

std::string namesake_key(const fs::path& file) {
  return lower_ascii(to_utf8(fs::path(file).replace_extension()));
}

}  // namespace

bool has_picture_extension(const fs::path& file) {
  const FileClass* kind = class_of(file);
  return kind != nullptr && kind->noun == "picture";
}

std::string_view area_bitmap_noun(const fs::path& file,
                                  const std::function<bool(const std::string&)>& is_area) {
  constexpr std::pair<std::string_view, std::string_view> nouns[] = {{"sr.bmp", "search map"},
                                                                     {"ht.bmp", "height map"},
                                                                     {"lm.bmp", "light map"},
                                                                     {"ln.bmp", "night light map"}};
  const std::string name = lower_ascii(to_utf8(file.filename()));
  for (const auto& [ending, noun] : nouns) {
    if (name.size() <= ending.size() || !name.ends_with(ending)) continue;
    const std::string area = name.substr(0, name.size() - ending.size());
    // No word ends in SR, and most areas have a number.
    if (ending == "sr.bmp" || parse_number<int>(area.substr(area.size() - 1)) || is_area(area))
      return noun;
  }
  return {};
}

void report_passed_over(Job& job) {
  const InputFiles::Usage usage = job.inputs.take_usage();
  std::multimap<std::string, const FileClass*> used;
  for (const std::string& name : usage.used) {
    const fs::path file = path_from_utf8(name);
    if (const FileClass* kind = class_of(file)) used.emplace(namesake_key(file), kind);
  }
  std::set<std::string> stems;
  for (const std::string& name : usage.used)
    stems.insert(lower_ascii(to_utf8(path_from_utf8(name).stem())));
  for (const fs::path& file : usage.unused) stems.insert(lower_ascii(to_utf8(file.stem())));
  for (const fs::path& file : usage.unused) {
    const FileClass* kind = class_of(file);
    const auto [first, last] = used.equal_range(namesake_key(file));
    const auto stands_in = [&](const auto& other) {
      return !kind->needs_own_class || other.second == kind;
    };
    if (kind == nullptr || std::any_of(first, last, stands_in)) {
      job.log.note("passed over " + to_utf8(file));
    } else {
      const std::string_view bitmap =
          area_bitmap_noun(file, [&](const std::string& area) { return stems.contains(area); });
      job.log.warning(codes::passed_over, {to_utf8(file)},
                      concat("this ", bitmap.empty() ? kind->noun : bitmap, " was passed over"));
    }
  }
}

}  // namespace asset
