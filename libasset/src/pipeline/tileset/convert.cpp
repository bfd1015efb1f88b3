#include "pipeline/tileset/convert.hpp"

#include <asset/core/codes.hpp>
#include <bit>

#include "core/file_kind.hpp"
#include "core/file_log.hpp"
#include "core/try.hpp"
#include "pipeline/encode/png_encode.hpp"
#include "pipeline/import/image_file.hpp"
#include "pipeline/job/codes.hpp"
#include "pipeline/tileset/area_picture.hpp"
#include "pipeline/tileset/codes.hpp"
#include "pipeline/tileset/mod_folder.hpp"
#include "pipeline/tileset/page_files.hpp"
#include "pipeline/tileset/page_plan.hpp"
#include "pipeline/tileset/pvrz_file.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

Result<InfinityKind> kind_of_output(const fs::path& output) {
  const std::string extension = lower_ascii(to_utf8(output.extension()));
  if (extension == ".tis") return InfinityKind::tis;
  if (extension == ".pvrz") return InfinityKind::pvrz;
  if (extension == ".png") return InfinityKind::picture;
  return Error(codes::usage, {to_utf8(output)},
               "the output's extension does not tell what to write",
               "end it in .tis, .pvrz or .png, or in / for a folder");
}

// Planning the pages would find this too, but only after gigabytes were encoded.
Result<void> check_room_on_pages(const Tiles& source, std::int32_t side_px) {
  if (source.count <= most_paged_tiles(side_px)) return {};
  std::size_t shown = 0;
  for (std::uint32_t tile = 0; tile < source.count; ++tile) {
    if (!is_all_black(source.whole(tile)) && ++shown > most_paged_tiles(side_px))
      return too_many_pages_error(source.count, side_px);
  }
  return {};
}

Result<Converted> add_from_tileset(const fs::path& input, const fs::path& output, InfinityKind kind,
                                   const Conversion& conversion, OutputSet& outputs, Job& job) {
  if (kind == InfinityKind::pvrz) {
    return Error(codes::usage, {to_utf8(output)}, "a tileset's pages are written beside its TIS",
                 "name a .tis, and add --to pvrz");
  }
  if (conversion.write_wed)
    return Error(codes::usage, {}, "--write-wed applies only to a picture", "leave it out");
  ASSET_TRY(const TilesetSource source, open_tileset(input, conversion.source, job));
  ASSET_TRY(const std::int32_t side, conversion.result_px(source.tileset.tile_px()));
  const Tiles tiles = resized(source.tiles(), source.layout, side);
  if (kind == InfinityKind::picture)
    return add_area_picture(tiles, source.layout, conversion.encoding.effort, output, outputs, job);
  const infinity::TisKind result = conversion.result_kind(&source.tileset, side);
  if (result == infinity::TisKind::pvrz) ASSET_CHECK(check_room_on_pages(source.tiles(), side));
  return add_tileset(feed_of(tiles), source.layout, result, conversion.encoding, output, outputs,
                     job);
}

Result<Image> read_whole_picture(const fs::path& input, InfinityKind kind, Job& job) {
  if (kind != InfinityKind::pvrz) return parse_file(job.inputs, input, decode_image);
  ASSET_TRY(const infinity::Pvrz texture, parse_file(job.inputs, input, infinity::parse_pvrz));
  return infinity::decode_blocks(texture);
}

Result<Converted> add_whole_picture(const Image& picture, const fs::path& output, InfinityKind kind,
                                    const TisEncoding& encoding, OutputSet& outputs, Job& job) {
  Converted made{.output = output, .kind = "png", .picture = picture.size()};
  Bytes file;
  if (kind == InfinityKind::pvrz) {
    if (!std::has_single_bit(static_cast<std::uint64_t>(picture.size().area()))) {
      job.log.warning(codes::odd_texture_size, {to_utf8(output)},
                      concat("the texture is ", picture.size(),
                             " px, but the games' own have sides that are powers of two"));
    }
    const auto format = encoding.texture.value_or(block_format_for(picture));
    Fidelity fidelity;
    file = format_pvrz(encode_texture(picture, format, encoding.effort, job.workers, fidelity),
                       encoding.effort);
    made.kind = to_string(format);
    made.psnr_db = fidelity.psnr_db();
  } else {
    file = encode_png(picture, encoding.effort, job.workers);
  }
  made.bytes = file.size();
  ASSET_CHECK(outputs.add(output, file));
  return made;
}

Result<Converted> add_converted(const fs::path& input, const fs::path& output,
                                const Conversion& conversion, OutputSet& outputs, Job& job) {
  ASSET_TRY(const InfinityKind to, kind_of_output(output));
  const InfinityKind from = infinity_kind_of(input);
  if (from == InfinityKind::tis)
    return add_from_tileset(input, output, to, conversion, outputs, job);
  if (from == InfinityKind::wed) {
    return Error(codes::wrong_kind, {}, "this is a WED, which only arranges tiles",
                 "convert its TIS; the WED stays as it is");
  }
  if (from == InfinityKind::picture && to == InfinityKind::tis) {
    ASSET_TRY(PictureWindow picture, PictureWindow::open(input, job.inputs));
    return add_tileset_from_picture(std::move(picture), input, output, conversion, outputs, job);
  }
  ASSET_TRY(Image picture, read_whole_picture(input, from, job));
  if (to == InfinityKind::tis) {
    return add_tileset_from_picture(PictureWindow(std::move(picture)), input, output, conversion,
                                    outputs, job);
  }
  if (conversion.scale || conversion.tile_px || conversion.write_wed) {
    return Error(codes::usage, {}, "--scale, --tile-size and --write-wed apply only to tilesets",
                 "leave them out");
  }
  return add_whole_picture(picture, output, to, conversion.encoding, outputs, job);
}

std::vector<FoundFile> files_to_convert(const ModFolder& mod, bool to_png) {
  std::vector<FoundFile> files = mod.files_of(InfinityKind::tis);
  if (!to_png) return files.empty() ? mod.area_pictures() : files;
  const std::vector<FoundFile> textures = mod.lone_textures();
  files.insert(files.end(), textures.begin(), textures.end());
  return files;
}

fs::path target_of(const FoundFile& file, const fs::path& output, bool to_png) {
  fs::path target = output / path_from_utf8(file.relative);
  if (to_png) return target.replace_extension(".png");
  if (equal_in_any_case(to_utf8(target.extension()), ".tis")) return target;
  return sibling_like(target, to_utf8(target.stem()), ".tis");
}

}  // namespace

Result<Converted> convert_file(const fs::path& input, const fs::path& output,
                               const Conversion& conversion, Job& job) {
  OutputSet outputs(job);
  Result<Converted> made = add_converted(input, output, conversion, outputs, job);
  if (!made) return made.error().in_file(to_utf8(input));
  ASSET_CHECK(outputs.commit());
  return made;
}

Result<ConvertedFolder> convert_folder(const fs::path& input, const fs::path& output,
                                       const Conversion& conversion, bool to_png, Job& job) {
  const ModFolder mod(input, output, job);
  ConvertedFolder converted;
  const std::vector<FoundFile> files = files_to_convert(mod, to_png);
  if (files.empty()) {
    return Error(
        codes::nothing_to_convert, {to_utf8(input)},
        concat("there is no .tis or ", to_png ? ".pvrz" : ".png", " file below this folder"));
  }
  for (const FoundFile& file : files) {
    Job part(Job::PartOf{job});
    const auto convert = [&]() -> Result<Converted> {
      Conversion own = conversion;
      if (!conversion.write_wed) own.source = mod.options_for(file.path, conversion.source);
      for (const FoundFile& other : files) {
        if (other.path.parent_path() == file.path.parent_path())
          own.encoding.companions.insert(lower_ascii(to_utf8(other.path.stem())) + ".tis");
      }
      OutputSet outputs(part);
      ASSET_TRY(Converted made,
                add_converted(file.path, target_of(file, output, to_png), own, outputs, part));
      if (own.source.wed) ASSET_CHECK(mod.add_copy(*own.source.wed, output, outputs));
      ASSET_CHECK(outputs.commit());
      return made;
    };
    if (Result<Converted> made = convert()) {
      converted.done.push_back(*std::move(made));
    } else {
      made.error().in_file(to_utf8(file.path)).write_to(part.log);
      converted.failed.push_back(file.path);
    }
  }
  return converted;
}

}  // namespace asset
