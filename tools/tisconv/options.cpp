#include "tisconv/options.hpp"

#include <algorithm>
#include <bit>

#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/infinity/tileset/page_plan.hpp"

namespace asset::tisconv {
namespace {

using namespace std::string_view_literals;

template <class Value, std::size_t N>
Result<std::optional<Value>> read_choice(const cli::Arguments& arguments, std::string_view flag,
                                         const std::array<std::string_view, N>& names,
                                         const std::array<Value, N>& values) {
  if (!arguments.has(flag)) return std::optional<Value>();
  ASSET_TRY(const std::size_t position, arguments.choice(flag, names, 0));
  return std::optional(values[position]);
}

Result<std::optional<std::int32_t>> read_tile_px(const cli::Arguments& arguments,
                                                 std::string_view flag) {
  return read_choice(arguments, flag, std::array{"64"sv, "128"sv, "256"sv, "512"sv},
                     std::array{64, 128, 256, 512});
}

Result<SourceOptions> read_source(const cli::Arguments& arguments) {
  SourceOptions source{.find_wed = !arguments.has("--no-wed"),
                       .lenient = arguments.has("--lenient"),
                       .loose_key = arguments.has("--loose-key")};
  const int layouts = int{arguments.has("--wed")} + int{arguments.has("--columns")} +
                      int{arguments.has("--no-wed")} + int{arguments.has("--write-wed")};
  if (layouts > 1) {
    return Error(codes::usage, {}, "--wed, --columns, --no-wed and --write-wed exclude each other",
                 "give one");
  }
  if (arguments.has("--wed")) source.wed = arguments.path("--wed");
  if (arguments.has("--columns")) {
    ASSET_TRY(source.columns, arguments.integer("--columns", 1, UINT16_MAX, 1));
  }
  for (const std::string& folder : arguments.all("--pages-in"))
    source.page_folders.push_back(path_from_utf8(folder));
  ASSET_TRY(source.assumed_tile_px, read_tile_px(arguments, "--assume-tile-size"));
  return source;
}

Result<TisEncoding> read_encoding(const cli::Arguments& arguments) {
  TisEncoding encoding;
  ASSET_TRY(const std::size_t quality,
            arguments.choice("--quality", std::array{"fast"sv, "normal"sv, "best"sv}, 1));
  encoding.effort = static_cast<Effort>(quality);
  ASSET_TRY(encoding.texture,
            read_choice(arguments, "--texture", std::array{"bc1"sv, "bc3"sv},
                        std::array{infinity::BlockFormat::bc1, infinity::BlockFormat::bc3}));
  if (arguments.has("--page-size")) {
    ASSET_TRY(encoding.page_px, arguments.integer("--page-size", 64, largest_page_px, 0));
    if (!std::has_single_bit(static_cast<unsigned>(*encoding.page_px)))
      return for_flag("--page-size",
                      unexpected_value("a power of two", arguments.text("--page-size")));
  }
  ASSET_TRY(const std::int64_t first_page,
            arguments.integer("--first-tis-page", 0, infinity::TileRecord::last_page, 0));
  encoding.first_page = static_cast<std::int32_t>(first_page);
  return encoding;
}

Result<void> read_mos_bam_flags(const cli::Arguments& arguments, Conversion& conversion) {
  conversion.compress = arguments.has("--compress");
  conversion.numbering.replace = arguments.has("--replace-pages");
  conversion.palette_from = arguments.path("--palette-from");
  if (arguments.has("--first-page")) {
    ASSET_TRY(conversion.numbering.first, arguments.integer("--first-page", 0, last_mos_page, 0));
  }
  if (arguments.has("--fps")) {
    ASSET_TRY(conversion.frames_per_second, arguments.number("--fps", 1, 1000, 0));
  }
  if (arguments.has("--cell-size")) {
    ASSET_TRY(conversion.minimap_cell_px,
              arguments.integer("--cell-size", 1, infinity::cell_px, 0));
  }
  for (const char* flag : {"--compress", "--palette-from"}) {
    if (arguments.has(flag) && conversion.kind == infinity::TisKind::pvrz) {
      return Error(codes::usage, {},
                   concat(flag, " applies only to a V1, and --to pvrz gives a V2"),
                   "leave one out");
    }
  }
  return {};
}

Result<void> check_against_target(const Conversion& conversion, const cli::Arguments& arguments) {
  const auto contradiction = [&](std::string_view flag, std::string_view why) {
    return Error(codes::usage, {},
                 concat("--target ", arguments.text("--target"), " and ", flag, ' ',
                        arguments.text(flag), " contradict each other: ", why),
                 "leave one out");
  };
  if (conversion.target == TargetGame::classic && conversion.kind == infinity::TisKind::pvrz)
    return contradiction("--to", "the classic games load no PVRZ");
  if (conversion.target == TargetGame::ee_hd && conversion.kind == infinity::TisKind::palette)
    return contradiction("--to", "large tiles load only as PVRZ");
  if (conversion.target && conversion.target != TargetGame::ee_hd && conversion.scale > 1)
    return contradiction("--scale", "only ee-hd loads tiles above 64 px");
  return {};
}

}  // namespace

std::vector<cli::Flag> with_flags(std::vector<cli::Flag> own,
                                  std::initializer_list<std::string_view> names) {
  const cli::Flag shared[] = {
      {"--target", "GAME", "Where it must load: classic, ee, or ee-hd (with the Enhancer add-on)"},
      {"--wed", "FILE", "The layout (default: the WED of the same name)"},
      {"--columns", "N", "Lay out all tiles in file order instead"},
      {"--no-wed", "", "Use no layout: each tile stands alone"},
      {"--tile-size", "N", "64, 128, 256 or 512: the result's tiles, and those cut from a picture"},
      {"--scale", "N", "Resample to 1, 2, 4 or 8 texels a map pixel; or by 0.5, 0.25 or 0.125"},
      {"--quality", "Q", "fast, normal (default) or best"},
      {"--page-size", "N", "The side of a page (default 1024); grows to stay within 100 pages"},
      {"--texture", "FORMAT", "bc1 (DXT1), or bc3 (DXT5), which keeps partial alpha"},
      {"--pages-in", "DIR", "Also look for pages here; may be repeated"},
      {"--assume-tile-size", "N", "The tile size of a PVRZ tileset whose header states none"},
      {"--lenient", "", "Only warn of tiles and blocks that cannot be read"},
      {"--loose-key", "", "In mask tiles, take greens near the key as transparent too"},
      {"--liquids", "STYLE",
       "Convert water masks: bg1, bg2, ee, swap or keep (default: the target's)"},
      {"--first-tis-page", "N", "The number of a tileset's first page (default 0)"},
      {"--compress", "", "Write a MOSC or BAMC"},
      {"--first-page", "N", "Number MOS pages from here, passing over those taken (default 1000)"},
      {"--replace-pages", "", "Overwrite MOS pages rather than pass over their numbers"},
      {"--palette-from", "BAM", "Keep this V1's palette, and the indices of unchanged pixels"},
  };
  for (const cli::Flag& flag : shared) {
    if (std::find(names.begin(), names.end(), flag.names) != names.end()) own.push_back(flag);
  }
  return own;
}

Result<Conversion> read_conversion(const cli::Arguments& arguments) {
  using infinity::TisKind;
  Conversion conversion{.write_wed = arguments.has("--write-wed")};
  ASSET_TRY(conversion.source, read_source(arguments));
  ASSET_TRY(conversion.encoding, read_encoding(arguments));
  ASSET_TRY(const std::size_t kind,
            arguments.choice("--to", std::array{"palette"sv, "pvrz"sv, "png"sv}, 2));
  if (kind < 2) conversion.kind = static_cast<TisKind>(kind);
  ASSET_TRY(conversion.target,
            read_choice(arguments, "--target", target_game_names,
                        std::array{TargetGame::classic, TargetGame::ee, TargetGame::ee_hd}));
  ASSET_TRY(conversion.tile_px, read_tile_px(arguments, "--tile-size"));
  ASSET_TRY(conversion.scale,
            read_choice(arguments, "--scale",
                        std::array{"1"sv, "2"sv, "4"sv, "8"sv, "0.5"sv, "0.25"sv, "0.125"sv},
                        std::array{1.0, 2.0, 4.0, 8.0, 0.5, 0.25, 0.125}));
  using enum LiquidChoice;
  ASSET_TRY(conversion.liquids, read_choice(arguments, "--liquids", liquid_choice_names,
                                            std::array{bg1, bg2, ee, swap, keep}));
  conversion.keeps_kind = conversion.liquids.value_or(keep) != keep;
  conversion.encoding.accepts_hard_alpha = conversion.encoding.texture ||
                                           conversion.kind == TisKind::palette ||
                                           conversion.target == TargetGame::classic;
  ASSET_CHECK(read_mos_bam_flags(arguments, conversion));
  ASSET_CHECK(check_against_target(conversion, arguments));
  return conversion;
}

}  // namespace asset::tisconv
