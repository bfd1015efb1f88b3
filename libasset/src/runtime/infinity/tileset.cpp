#include <array>
#include <asset/infinity/codes.hpp>
#include <asset/infinity/tileset.hpp>
#include <map>
#include <utility>

#include "core/file_finder.hpp"
#include "core/file_log.hpp"
#include "core/try.hpp"
#include "infinity/extra_formats.hpp"
#include "infinity/fields.hpp"
#include "infinity/tis_format.hpp"

namespace asset::infinity {
namespace {

namespace fs = std::filesystem;

/// Reads the pages of one tileset, and makes each tile that cannot be read black.
class PageLoader {
 public:
  PageLoader(Tis& tis, const fs::path& path, const TilesetOptions& options)
      : tis_(tis), path_(path), options_(options), finder_(options.files) {}

  std::vector<Pvrz> load() {
    std::map<std::int32_t, std::vector<std::uint32_t>> tiles_of_page;
    for (std::uint32_t tile = 0; tile < tis_.tile_count; ++tile)
      tiles_of_page[tis_.records[tile].page].push_back(tile);
    tiles_of_page.erase(TileRecord::black);
    std::vector<PageFile> files;
    files.reserve(tiles_of_page.size());
    for (const auto& [number, tiles] : tiles_of_page) files.push_back(read_file(number));
    const auto inflate = [&](std::size_t i) { files[i].inflate(options_.extra_formats); };
    if (options_.for_each) options_.for_each(files.size(), inflate);
    for (std::size_t i = 0; !options_.for_each && i < files.size(); ++i) inflate(i);

    std::vector<Pvrz> pages;
    for (PageFile& file : files) {
      if (!is_usable(file, tiles_of_page[file.number])) continue;
      pages.resize(file.number + 1);
      pages.back() = *std::move(file.page);
    }
    return pages;
  }

  [[nodiscard]] const DiagnosticList& defects() const { return defects_; }

 private:
  struct PageFile {
    std::int32_t number;
    std::optional<fs::path> path{};
    Bytes bytes{};
    Result<Pvrz> page = Pvrz();

    void inflate(const ExtraFormats* extra) {
      const auto parse = extra != nullptr ? extra->parse_pvrz : parse_pvrz;
      if (path && page) page = parse(std::exchange(bytes, {}));
    }
  };

  static bool is_page_number(std::int32_t number) {
    return number >= 0 && number <= TileRecord::last_page;
  }

  [[nodiscard]] std::string name_of(std::int32_t number) const {
    return page_name(to_utf8(path_.stem()), number) + ".PVRZ";
  }

  PageFile read_file(std::int32_t number) {
    PageFile file{number};
    if (is_page_number(number))
      file.path = finder_.find(path_.parent_path(), options_.search_folders, name_of(number));
    if (!file.path) return file;
    if (Result<Bytes> bytes = finder_.files().read(*file.path)) {
      file.bytes = *std::move(bytes);
    } else {
      file.page = bytes.error();
    }
    return file;
  }

  void report(Diagnostic defect, std::span<const std::uint32_t> tiles) {
    for (const std::uint32_t tile : tiles) tis_.records[tile] = {};
    if (defect.place.file.empty()) defect.place.file = to_utf8(path_);
    if (options_.lenient) {
      defect.severity = Severity::warning;
      defect.cause += "; black stands in";
    }
    defects_.write(std::move(defect));
  }

  bool is_usable(const PageFile& file, const std::vector<std::uint32_t>& tiles) {
    const std::int32_t number = file.number;
    if (!is_page_number(number)) {
      report({.code = codes::page_number_invalid,
              .cause = concat("page ", number, " is named by ", list_of("tile", tiles),
                              ", but there can be only 100 pages, from 0 to 99")},
             tiles);
      return false;
    }
    if (!file.path) {
      report({.code = codes::page_missing,
              .cause = concat("page ", number, ", ", name_of(number), ", is missing; it holds ",
                              list_of("tile", tiles))},
             tiles);
      return false;
    }
    if (!file.page) {
      Diagnostic defect = file.page.error().in_file(to_utf8(*file.path)).diagnostics().front();
      defect.cause +=
          concat("; it holds ", list_of("tile", tiles), " of ", to_utf8(path_.filename()));
      report(std::move(defect), tiles);
      return false;
    }
    check_bounds(tiles, *file.page, *file.path);
    return true;
  }

  void check_bounds(const std::vector<std::uint32_t>& tiles, const Pvrz& page,
                    const fs::path& file) {
    const std::int32_t side = tis_.tile_size.side_px;
    std::vector<std::uint32_t> outside;
    for (const std::uint32_t tile : tiles) {
      const TileRecord& at = tis_.records[tile];
      if (at.u < 0 || at.v < 0 || at.u > page.size.width - side || at.v > page.size.height - side)
        outside.push_back(tile);
    }
    if (outside.empty()) return;
    const TileRecord first = tis_.records[outside.front()];
    report({.code = codes::outside_page,
            .cause = concat(to_utf8(file.filename()), " is ", page.size, " px, which leaves out ",
                            list_of("tile", outside), " of ", side, " px, from (", first.u, ", ",
                            first.v, ")")},
           outside);
  }

  Tis& tis_;
  const fs::path& path_;
  const TilesetOptions& options_;
  FileFinder finder_;
  DiagnosticList defects_;
};

Image decode_palette_tile(std::span<const std::byte> tile, std::int32_t side, const Rect& part) {
  std::array<Rgba, 256> colors;
  for (std::size_t i = 0; i < colors.size(); ++i) colors[i] = palette_color(tile, i);
  if (colors[0] == color_key) colors[0] = {};
  Image image(part.size());
  for (std::int32_t y = 0; y < part.height; ++y) {
    const std::byte* index = &tile[palette_bytes + (part.y + y) * side + part.x];
    for (Rgba& pixel : image.row(y)) pixel = colors[std::to_integer<std::size_t>(*index++)];
  }
  return image;
}

}  // namespace

Image Tileset::tile(std::uint32_t index, const Rect& part) const {
  assert(index < tile_count() && contains({0, 0, tile_px(), tile_px()}, part));
  if (index < tis().textures.size() && tis().textures[index].size.width > 0)
    return decode_blocks(tis().textures[index], part);
  if (tis().kind == TisKind::palette)
    return decode_palette_tile(tis().palette_tile(index), tile_px(), part);
  const TileRecord& at = tis().records[index];
  if (at.page == TileRecord::black) return {part.size(), {0, 0, 0, 255}};
  return decode_blocks(pages()[at.page], rect_at({at.u + part.x, at.v + part.y}, part.size()));
}

Result<Tileset> load_pages(Tis tis, const fs::path& path, const TilesetOptions& options) {
  std::vector<Pvrz> pages;
  if (tis.kind == TisKind::pvrz) {
    PageLoader loader(tis, path, options);
    pages = loader.load();
    if (loader.defects().has_errors()) return Error(loader.defects());
    for (const Diagnostic& warning : loader.defects().items()) {
      if (options.log != nullptr) options.log->write(warning);
    }
  }
  Tileset tileset;
  tileset.content_ = std::make_shared<Tileset::Content>(
      Tileset::Content{to_utf8(path.stem()), std::move(tis), std::move(pages)});
  return tileset;
}

Result<Tileset> load_tileset(const fs::path& path, const TilesetOptions& options) {
  DiagnosticList warnings;
  const auto parse = [&](const Bytes& bytes, LogSink* log) {
    const ExtraFormats* extra = options.extra_formats;
    return extra != nullptr ? extra->parse_tis(bytes, log, options.for_each)
                            : parse_tis(bytes, log);
  };
  ASSET_TRY(Tis tis, parse_file(FileFinder(options.files).files(), path, parse, &warnings));
  const bool assumed = tis.kind == TisKind::pvrz && tis.tile_size.from != TileSizeSource::header &&
                       is_tile_size(options.assumed_tile_size.value_or(0));
  if (assumed) tis.tile_size = {*options.assumed_tile_size, TileSizeSource::header};
  for (const Diagnostic& warning : warnings.items()) {
    if (options.log != nullptr && !(assumed && warning.code == codes::tile_size_guessed))
      options.log->write(warning);
  }
  return load_pages(std::move(tis), path, options);
}

}  // namespace asset::infinity
