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
    {"game file", ".are .bam .bif .cbf .mbc .mos .moz .plt .pvrz .wed "},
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

void report_passed_over(Job& job) {
  const InputFiles::Usage usage = job.inputs.take_usage();
  std::multimap<std::string, const FileClass*> used;
  for (const std::string& name : usage.used) {
    const fs::path file = path_from_utf8(name);
    if (const FileClass* kind = class_of(file)) used.emplace(namesake_key(file), kind);
  }
  for (const fs::path& file : usage.unused) {
    const FileClass* kind = class_of(file);
    const auto [first, last] = used.equal_range(namesake_key(file));
    const auto stands_in = [&](const auto& other) {
      return !kind->needs_own_class || other.second == kind;
    };
    if (kind == nullptr || std::any_of(first, last, stands_in)) {
      job.log.note("passed over " + to_utf8(file));
    } else {
      job.log.warning(codes::passed_over, {to_utf8(file)},
                      concat("this ", kind->noun, " was passed over"));
    }
  }
}

}  // namespace asset
