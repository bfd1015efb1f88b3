#include "pipeline/infinity/convert/convert.hpp"

#include <asset/core/codes.hpp>
#include <bit>

#include "core/file_kind.hpp"
#include "core/file_log.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/infinity/convert/area_picture.hpp"
#include "pipeline/infinity/convert/convert_mos_bam.hpp"
#include "pipeline/infinity/convert/liquids.hpp"
#include "pipeline/infinity/convert/loss.hpp"
#include "pipeline/infinity/convert/minimap.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/page_plan.hpp"
#include "pipeline/infinity/tileset/pvrz_file.hpp"
#include "pipeline/infinity/unpack/any_format.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/picture/png/png_encode.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

Result<InfinityKind> kind_of_output(const fs::path& output) {
  const std::string extension = lower_ascii(to_utf8(output.extension()));
  if (extension == ".tis") return InfinityKind::tis;
  if (extension == ".pvrz") return InfinityKind::pvrz;
  if (extension == ".mos") return InfinityKind::mos;
  if (extension == ".bam") return InfinityKind::bam;
  if (extension == ".png") return InfinityKind::picture;
  return Error(codes::usage, {to_utf8(output)},
               "the output's extension does not tell what to write",
               "end it in .tis, .pvrz, .mos, .bam or .png, or in / for a folder");
}

// Planning the pages would find this too, but only after gigabytes were encoded.
Result<void> check_room_on_pages(const Tiles& source, std::int32_t side_px) {
  if (source.count <= max_paged_tiles(side_px)) return {};
  std::size_t shown = 0;
  for (std::uint32_t tile = 0; tile < source.count; ++tile) {
    if (!is_all_black(source.whole(tile)) && ++shown > max_paged_tiles(side_px))
      return too_many_pages_error(source.count, side_px);
  }
  return {};
}

Result<Converted> add_minimap(const fs::path& input, const Conversion& conversion,
                              const Destination& output) {
  ASSET_TRY(const TilesetSource area, open_tileset(input, conversion.source, output.job));
  const MosBamEncoding encoding = conversion.mos_encoding({});
  const std::int32_t cell_px = conversion.minimap_cell_px.value_or(
      encoding.storage == Storage::pvrz ? paged_minimap_cell_px : palette_minimap_cell_px);
  ASSET_TRY(const Image map, draw_minimap(area.tiles(), area.layout, area.wed, cell_px,
                                          conversion.source, output.job));
  ASSET_TRY(Converted made, add_mos(map, encoding, output));
  made.loss.resized = true;
  return made;
}

Result<Converted> add_from_tileset(const fs::path& input, const fs::path& output, InfinityKind kind,
                                   const Conversion& conversion, OutputSet& outputs, Job& job) {
  if (kind == InfinityKind::bam) {
    return Error(codes::usage, {to_utf8(output)}, "a tileset cannot become a BAM",
                 "name a .tis, a .png, or a .mos for its minimap");
  }
  if (kind == InfinityKind::pvrz) {
    return Error(codes::usage, {to_utf8(output)}, "a tileset's pages are written beside its TIS",
                 "name a .tis, and add --to pvrz");
  }
  if (conversion.write_wed)
    return Error(codes::usage, {}, "--write-wed applies only to a picture", "leave it out");
  ASSET_TRY(const TilesetSource source, open_tileset(input, conversion.source, job));
  ASSET_TRY(const std::int32_t side, conversion.result_px(source.tileset.tile_px()));
  const Tiles tiles = resized(source.tiles(), source.layout, side);
  const bool to_picture = kind == InfinityKind::picture;
  const infinity::TisKind result = conversion.result_kind(&source.tileset, side);
  if (!to_picture && result == infinity::TisKind::pvrz)
    ASSET_CHECK(check_room_on_pages(source.tiles(), side));
  ASSET_TRY(Converted made, to_picture
                                ? add_area_picture(tiles, source.layout, conversion.encoding.effort,
                                                   output, outputs, job)
                                : add_area(feed_of(tiles), source.layout, source.wed, result,
                                           conversion, output, outputs, job));
  if (!to_picture && !source.wed && conversion.liquid_choice() != LiquidChoice::keep)
    warn_of_unconverted_masks(source.tiles(), input, job);
  made.loss.resized = side != source.tileset.tile_px();
  return made;
}

Result<Image> read_whole_picture(const fs::path& input, InfinityKind kind,
                                 const SourceOptions& options, Job& job) {
  if (kind == InfinityKind::mos) return read_mos_picture(input, options.for_loader(job));
  if (kind == InfinityKind::bam) return read_bam_sheet(input, options.for_loader(job));
  if (kind != InfinityKind::pvrz) return parse_file(job.inputs, input, decode_image);
  ASSET_TRY(const infinity::Pvrz texture, parse_file(job.inputs, input, parse_any_pvrz));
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
    made.loss = fidelity.loss();
  } else {
    file = encode_png(picture, encoding.effort, job.workers);
  }
  made.bytes = file.size();
  ASSET_CHECK(outputs.add(output, file));
  return made;
}

// A flag that would do nothing is more likely a mistake than not.
Result<void> check_flags_apply(const Conversion& conversion, InfinityKind from, InfinityKind to,
                               bool from_atlas) {
  using enum InfinityKind;
  const auto refuse = [](std::string_view cause) {
    return Error(codes::usage, {}, std::string(cause), "leave that out");
  };
  const bool has_tiles = to == tis || (from == tis && to == picture);
  if (!has_tiles && (conversion.scale || conversion.tile_px || conversion.write_wed))
    return refuse("--scale, --tile-size and --write-wed apply only to tilesets");
  if (conversion.liquids && to != tis) return refuse("--liquids applies only when writing a TIS");
  if (conversion.minimap_cell_px && (from != tis || to != mos))
    return refuse("--cell-size applies only to a minimap, which is a .mos made from a TIS");
  if (conversion.frames_per_second && !from_atlas) return refuse("--fps applies only to an atlas");
  if (!conversion.palette_from.empty() && to != bam)
    return refuse("--palette-from applies only when writing a BAM");
  return {};
}

Result<Converted> add_by_kind(const fs::path& input, const Conversion& conversion,
                              const Destination& output) {
  using enum InfinityKind;
  const auto& [path, series, outputs, job] = output;
  ASSET_TRY(const InfinityKind to, kind_of_output(path));
  const InfinityKind from = infinity_kind_of(input);
  const bool from_atlas = from == picture && equal_in_any_case(to_utf8(input.extension()), ".json");
  ASSET_CHECK(check_flags_apply(conversion, from, to, from_atlas));
  if (from == wed) {
    return Error(codes::wrong_kind, {}, "this is a WED, which only arranges tiles",
                 "convert its TIS; the WED stays as it is");
  }
  if (from_atlas && to != bam)
    return Error(codes::usage, {to_utf8(path)}, "an atlas can become only a BAM", "name a .bam");
  if (from_atlas) return add_from_atlas(input, conversion, output);
  if (from == tis && to == mos) return add_minimap(input, conversion, output);
  if (from == tis) return add_from_tileset(input, path, to, conversion, outputs, job);
  if (from == mos && to == mos) return add_from_mos(input, conversion, output);
  if (from == bam && to == bam) return add_from_bam(input, conversion, output);
  if (from == picture && to == tis) {
    ASSET_TRY(PictureWindow window, PictureWindow::open(input, job.inputs));
    return add_tileset_from_picture(std::move(window), input, path, conversion, outputs, job);
  }
  ASSET_TRY(Image image, read_whole_picture(input, from, conversion.source, job));
  if (to == tis) {
    return add_tileset_from_picture(PictureWindow(std::move(image)), input, path, conversion,
                                    outputs, job);
  }
  if (to != bam) {
    ASSET_TRY(Converted made,
              to == mos ? add_mos(image, conversion.mos_encoding({}), output)
                        : add_whole_picture(image, path, to, conversion.encoding, outputs, job));
    made.loss.pixels_only = from == bam;
    return made;
  }
  PlainBam still{{}, {BamCycle(1, 0U)}};
  still.frames.push_back({std::move(image), {}});
  return add_bam(still, conversion.bam_encoding({}), output);
}

}  // namespace

Result<Converted> add_converted(const fs::path& input, const Conversion& conversion,
                                const Destination& output) {
  ASSET_TRY(Converted made, add_by_kind(input, conversion, output));
  complete_loss(made.loss, input, output.job);
  return made;
}

Result<Converted> convert_file(const fs::path& input, const fs::path& output,
                               const Conversion& conversion, Job& job) {
  PageSeries series(conversion.numbering);
  OutputSet outputs(output, job);
  if (!equal_in_any_case(to_utf8(output.extension()), ".png"))
    outputs.presume(output, Provenance::unverified);
  Result<Converted> made = add_converted(input, conversion, {output, series, outputs, job});
  if (!made) return made.error().in_file(to_utf8(input));
  ASSET_CHECK(outputs.commit());
  return made;
}

}  // namespace asset
