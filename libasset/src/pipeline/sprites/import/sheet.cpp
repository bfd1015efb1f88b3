#include "pipeline/sprites/import/sheet.hpp"

#include <asset/core/codes.hpp>
#include <asset/sprite/codes.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/base/read/codes.hpp"

namespace asset {
namespace {

struct Axis {
  std::uint32_t& count;
  std::uint32_t& length;
  std::int64_t extent;
  std::string_view unit;
  std::string_view adjective;
};

// Fills in the count or the length. Returns why the axis does not fit, or nothing.
std::string resolve(const Axis& axis, const SheetLayout& layout, const std::string& file) {
  const std::int64_t spacing = layout.frame_spacing;
  const std::int64_t room =
      std::max<std::int64_t>(0, axis.extent - 2 * std::int64_t{layout.sheet_border} + spacing);
  const std::string sheet = concat(file, " is ", axis.extent, " px ", axis.adjective);
  if (axis.length == 0) {
    axis.count = std::max(axis.count, 1U);
    if (room % axis.count != 0 || room / axis.count <= spacing) {
      return concat(sheet, ", which does not divide into ", count_of(axis.count, axis.unit));
    }
    axis.length = static_cast<std::uint32_t>(room / axis.count - spacing);
  }
  const std::int64_t fitting = room / (axis.length + spacing);
  if (axis.count == 0) axis.count = static_cast<std::uint32_t>(std::max<std::int64_t>(fitting, 1));
  if (axis.count <= fitting) return {};
  const std::int64_t needed =
      2 * std::int64_t{layout.sheet_border} + axis.count * (axis.length + spacing) - spacing;
  return concat(count_of(axis.count, axis.unit), " of ", axis.length, " px need",
                axis.count == 1 ? "s " : " ", needed, " px, but ", sheet, " (", fitting, " fit)");
}

bool has_art_in(const Image& sheet, const Rect& area) {
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      if (sheet.at(x, y).a != 0) return true;
    }
  }
  return false;
}

}  // namespace

Result<SheetGrid> parse_grid(std::string_view text) {
  const std::string lower = lower_ascii(text);
  std::vector<std::string_view> parts = split(lower, ',');
  const auto sides = split(parts.front(), 'x');
  if (sides.size() == 2 && parts.size() <= 3) {
    parts.resize(3, "0");
    const auto width = parse_integer(sides[0], 1, limits::image_side);
    const auto height = parse_integer(sides[1], 1, limits::image_side);
    const auto spacing = parse_integer(parts[1], 0, limits::image_side);
    const auto border = parse_integer(parts[2], 0, limits::image_side);
    if (width && height && spacing && border) {
      return SheetGrid{{static_cast<std::uint32_t>(*width), static_cast<std::uint32_t>(*height), 0,
                        0, static_cast<std::uint32_t>(*spacing),
                        static_cast<std::uint32_t>(*border)}};
    }
  }
  return unexpected_value(
      "a cell size with an optional spacing and border, as in 32x32 or 32x32,2,1", text);
}

Result<std::vector<Rect>> sheet_cells(const Image& sheet, const SheetGrid& grid,
                                      const std::string& file, LogSink& log) {
  const Place place = grid.stated_at.file.empty() ? Place{file} : grid.stated_at;
  SheetLayout layout = grid.layout;
  for (const Axis& axis :
       {Axis{layout.columns, layout.frame_width, sheet.width(), "column", "wide"},
        Axis{layout.rows, layout.frame_height, sheet.height(), "row", "high"}}) {
    const std::string fault = resolve(axis, layout, file);
    if (!fault.empty()) return Error(codes::layout_does_not_fit, place, fault);
  }
  const std::int64_t all = std::int64_t{layout.columns} * layout.rows;
  const std::int64_t count = grid.frames != 0 ? grid.frames : all;
  if (count > all) {
    return Error(codes::layout_does_not_fit, place,
                 concat(count, " frames are wanted, but the grid of ", file, " has ",
                        count_of(all, "cell")));
  }
  if (count > limits::frames) {
    return Error(
        codes::over_limit, place,
        concat(count, " cells of ", file, " exceed the limit of ", limits::frames, " frames"));
  }
  std::vector<Rect> cells;
  for (std::uint32_t index = 0; index < count; ++index) {
    ASSET_TRY(cells.emplace_back(), frame_rect(layout, index, sheet.size()));
  }
  const auto end = [&](std::uint32_t steps, std::uint32_t length) {
    return static_cast<std::int32_t>(
        2 * layout.sheet_border + steps * (length + layout.frame_spacing) - layout.frame_spacing);
  };
  const Size used{end(layout.columns, layout.frame_width), end(layout.rows, layout.frame_height)};
  if ((grid.layout.columns == 0 &&
       has_art_in(sheet, {used.width, 0, sheet.width() - used.width, sheet.height()})) ||
      (grid.layout.rows == 0 &&
       has_art_in(sheet, {0, used.height, sheet.width(), sheet.height() - used.height}))) {
    log.warning(codes::art_outside_grid, place,
                concat("whole cells cover ", used, " px of ", file, ", which is ", sheet.size(),
                       " px and has art beyond them"));
  }
  return cells;
}

}  // namespace asset
