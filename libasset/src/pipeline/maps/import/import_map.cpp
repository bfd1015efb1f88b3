#include "pipeline/maps/import/import_map.hpp"

#include "core/file_kind.hpp"
#include "core/file_log.hpp"
#include "core/limits.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/read/text_file.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset {
namespace {

bool is_flare_text(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (line.empty() || line.starts_with('#')) continue;
    const bool is_section = line.starts_with('[') && line.ends_with(']') &&
                            line.find_first_of(" ,;") == std::string_view::npos;
    return is_section || line == "APPEND" || line.starts_with("INCLUDE ");
  }
  return false;
}

}  // namespace

Result<SourceMap> import_map(const std::filesystem::path& path, Bytes bytes,
                             const std::optional<HeightRange>& range, Job& job) {
  if (image_format(bytes) != ImageFormat::unknown) return import_height_picture(bytes, range);
  if (range)
    return Error(codes::usage, {}, "--height-range applies only to a picture", "leave it out");
  constexpr std::string_view wanted = "a map or a grid of heights";
  const std::string start =
      decode_lines(std::span(bytes).first(std::min<std::size_t>(bytes.size(), 1 << 16)));
  // A sheet of heights may start with a comment too, but has no key in quotes below it.
  const bool is_commented_json =
      trim(start).starts_with('/') && start.find("\":") != std::string::npos;
  if (trim(start).starts_with('<') || trim(start).starts_with('{') || is_commented_json)
    return import_tiled_map(path, bytes, job);
  if (is_known_kind(bytes)) return wrong_kind_error(bytes, wanted);
  if (start.find('\0') != std::string::npos) {
    return Error(codes::wrong_kind, {}, concat("this is not ", wanted, ": it holds zero bytes"),
                 "if it is text, save it as UTF-8");
  }
  if (is_flare_text(start)) return import_flare_map(path, job);
  // Only the numbers are used, and they are ASCII, so a title may be in any code page.
  const std::string text = decode_lines(std::exchange(bytes, {}));
  FileLog log(&job.log, to_utf8(path));
  return import_height_csv(text, log);
}

Result<void> check_cell_count(Size grid, std::size_t layers) {
  const auto count = std::max<std::int64_t>(1, static_cast<std::int64_t>(layers));
  if (grid.area() <= limits::map_cells / count) return {};
  return Error(codes::over_limit, {},
               concat(grid, " cells in ", count_of(count, "layer"), " exceed the limit of ",
                      limits::map_cells, " cells"));
}

Result<std::shared_ptr<SourcePicture>> load_picture(const std::filesystem::path& path,
                                                    const Place& named_at, Job& job) {
  const Result<Bytes> bytes = job.inputs.read(path);
  if (!bytes && bytes.error().code() == codes::file_missing)
    return Error(codes::file_missing, named_at, concat("the image ", to_utf8(path), " is missing"));
  if (!bytes) return bytes.error();
  Result<Image> image = decode_image(*bytes);
  if (!image) return image.error().in_file(to_utf8(path));
  return std::make_shared<SourcePicture>(SourcePicture{*std::move(image), to_utf8(path)});
}

SourceTile tile_of_frame(std::uint32_t id, SourceFrame frame) {
  SourceTile source;
  source.tile.id = id;
  source.tile.art = frame.name;
  source.tile.size = to_vec2(frame.rect.size());
  source.frames.push_back(std::move(frame));
  return source;
}

std::uint32_t add_image_tile(SourceMap& map, std::shared_ptr<const SourcePicture> picture) {
  std::uint32_t id = map.tiles.empty() ? 1 : std::min(map.tiles.rbegin()->first + 1, max_tile_id);
  while (map.tiles.contains(id)) --id;
  const std::string stem = to_utf8(path_from_utf8(picture->file).stem());
  const Rect all = picture->pixels.bounds();
  SourceTile tile = tile_of_frame(id, {concat("images/", stem, '-', id), std::move(picture), all});
  tile.used = true;
  map.tiles.emplace(id, std::move(tile));
  return id;
}

}  // namespace asset
