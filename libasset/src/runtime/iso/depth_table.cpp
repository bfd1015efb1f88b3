#include <asset/core/codes.hpp>
#include <asset/iso/codes.hpp>
#include <asset/iso/depth_table.hpp>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/chunk_map.hpp"
#include "iso/grid.hpp"

namespace asset {
namespace {

constexpr std::uint64_t refusals_per_warning = 1000;

Result<Rect> whole_chunks_around(Point origin, Size size, std::int64_t chunk_tiles) {
  const std::int64_t left = origin.x & -chunk_tiles;
  const std::int64_t top = origin.y & -chunk_tiles;
  const std::int64_t right = (origin.x + chunk_tiles - 1 + size.width) & -chunk_tiles;
  const std::int64_t bottom = (origin.y + chunk_tiles - 1 + size.height) & -chunk_tiles;
  if (std::min(left, top) < -max_world_coordinate ||
      std::max(right, bottom) > max_world_coordinate) {
    return Error(codes::cell_out_of_range, {},
                 concat("whole chunks of ", chunk_tiles, " reach from cell (", left, ", ", top,
                        ") to (", right - 1, ", ", bottom - 1, "), outside -32767 to 32766"));
  }
  return Rect{static_cast<std::int32_t>(left), static_cast<std::int32_t>(top),
              static_cast<std::int32_t>(right - left), static_cast<std::int32_t>(bottom - top)};
}

Result<void> check_budget(const Rect& region, const DepthTableOptions& options) {
  const std::int64_t chunks = chunks_of(region, options.chunk_tiles).size().area();
  if (chunks > options.max_chunks) {
    return Error(codes::chunk_budget_exhausted, {},
                 concat(region.size(), " cells take ", chunks, " chunks of ", options.chunk_tiles,
                        ", but the cap is ", options.max_chunks));
  }
  const Size allocated =
      options.sparse_height ? Size{options.chunk_tiles, options.chunk_tiles} : region.size();
  if (allocated.area() > limits::map_cells) {
    return Error(codes::over_limit, {},
                 concat(allocated, " cells exceed the limit of ", limits::map_cells));
  }
  return {};
}

}  // namespace

struct DepthTable::Sparse {
  struct Chunk {
    explicit Chunk(std::size_t cells = 0, std::int16_t height = 0) : heights(cells, height) {}

    std::vector<std::int16_t> heights;
    Mark mark = Mark::unchanged;
  };
  ChunkMap<Chunk> chunks;
  std::vector<Point> changed;  ///< The chunks whose mark is `changed`.
  Rect reported;               ///< The covered cells at the last `take_changed_chunks`.
};

Result<Rect> covered_region(const DepthTableOptions& options) {
  if (options.size.width < 1 || options.size.height < 1)
    return Error(codes::grid_empty, {}, concat("the grid has ", options.size, " cells"));
  if (options.chunk_tiles < 1 ||
      !std::has_single_bit(static_cast<std::uint32_t>(options.chunk_tiles))) {
    return Error(codes::chunk_size_invalid, {},
                 concat("a chunk's side is ", options.chunk_tiles, ", which is no power of two"));
  }
  if (options.max_chunks < 1)
    return Error(codes::chunk_cap_invalid, {},
                 concat("the cap is ", options.max_chunks, " chunks"));
  if (options.layer < -max_depth_layer || options.layer > max_depth_layer) {
    return Error(codes::layer_out_of_range, {},
                 concat("the depth layer ", options.layer, " is outside -511 to 511"));
  }
  if (const std::int32_t height = options.sparse_height.value_or(0);
      height < -max_height || height > max_height)
    return Error(codes::height_out_of_range, {}, concat("the default height is ", height));
  ASSET_TRY(const Rect region,
            whole_chunks_around(options.origin, options.size, options.chunk_tiles));
  ASSET_CHECK(check_budget(region, options));
  return region;
}

Result<DepthTable> DepthTable::create(const DepthTableOptions& options) {
  ASSET_TRY(const Rect region, covered_region(options));
  return DepthTable(options, region);
}

DepthTable::DepthTable(const DepthTableOptions& options, const Rect& region) : options_(options) {
  state_.left = region.x;
  state_.top = region.y;
  state_.columns = region.width;
  state_.rows = region.height;
  state_.chunk_shift = std::countr_zero(static_cast<std::uint32_t>(options.chunk_tiles));
  state_.corner_key =
      depth_key(cell_center(region.origin()), 0, options.layer, options.orientation);
  state_.key_per_column = options.orientation == Orientation::isometric ? 16 : 0;
  if (options.sparse_height) {
    sparse_ = std::make_unique<Sparse>(Sparse{.reported = region});
    state_.lowest = std::min(0, *options.sparse_height);
    state_.highest = std::max(0, *options.sparse_height);
    return;
  }
  const auto cells = static_cast<std::size_t>(region.size().area());
  const std::size_t marks = cells / options.chunk_tiles;
  storage_.reset(new std::byte[cells * sizeof(Cell) + marks * sizeof(Mark)]);
  state_.cells = reinterpret_cast<Cell*>(storage_.get());
  state_.marks = reinterpret_cast<Mark*>(state_.cells + cells);
  state_.dense_rows = state_.rows;
  std::fill_n(state_.marks, marks, Mark::unchanged);
  Cell* next = state_.cells;
  for (std::uint32_t row = 0; row < state_.rows; ++row) {
    for (std::uint32_t column = 0; column < state_.columns; ++column)
      *next++ = state_.corner_key + column * state_.key_per_column + 16 * row;
  }
}

DepthTable::~DepthTable() = default;
DepthTable::DepthTable(DepthTable&& other) noexcept { *this = std::move(other); }

DepthTable& DepthTable::operator=(DepthTable&& other) noexcept {
  options_ = std::exchange(other.options_, {.max_chunks = 0});
  storage_ = std::move(other.storage_);
  sparse_ = std::move(other.sparse_);
  state_ = std::exchange(other.state_, {});
  refusals_ = other.refusals_;
  return *this;
}

Rect DepthTable::covered() const noexcept {
  return {static_cast<std::int32_t>(state_.left), static_cast<std::int32_t>(state_.top),
          static_cast<std::int32_t>(state_.columns), static_cast<std::int32_t>(state_.rows)};
}

std::int32_t DepthTable::chunk_count() const noexcept {
  return static_cast<std::int32_t>((state_.columns >> state_.chunk_shift) *
                                   (state_.rows >> state_.chunk_shift));
}

std::vector<Point> DepthTable::stored_chunks() const {
  if (sparse_) return sparse_->chunks.chunks();
  std::vector<Point> chunks;
  for_each_cell(chunks_of(covered(), options_.chunk_tiles),
                [&](Point chunk) { chunks.push_back(chunk); });
  return chunks;
}

DepthTable::Cell DepthTable::read_sparse(Point cell) const noexcept {
  const std::int32_t side = options_.chunk_tiles;
  const Sparse::Chunk* chunk = sparse_->chunks.find(chunk_of(cell, side));
  const std::int32_t height = chunk != nullptr ? chunk->heights[index_in_chunk(cell, side)]
                                               : options_.sparse_height.value_or(0);
  return depth_key(cell_center(cell), height, options_.layer, options_.orientation) |
         static_cast<Cell>(height) << 32;
}

HeightEdit DepthTable::set_sparse_height(Point cell, std::int32_t height) {
  if (!covers(cell)) return HeightEdit::cell_not_covered;
  if (height < -max_height || height > max_height) return HeightEdit::height_out_of_range;
  if (height == height_at(cell)) return HeightEdit::done;
  const std::int32_t side = options_.chunk_tiles;
  Sparse::Chunk& chunk =
      sparse_->chunks.get_or_add(chunk_of(cell, side), static_cast<std::size_t>(side) * side,
                                 static_cast<std::int16_t>(options_.sparse_height.value_or(0)));
  if (chunk.mark == Mark::unchanged) sparse_->changed.push_back(chunk_of(cell, side));
  chunk.mark = Mark::changed;
  chunk.heights[index_in_chunk(cell, side)] = static_cast<std::int16_t>(height);
  state_.lowest = std::min(state_.lowest, height);
  state_.highest = std::max(state_.highest, height);
  return HeightEdit::done;
}

DepthTable::Mark& DepthTable::mark_of(Point cell) const noexcept {
  return state_.marks[(&at(cell) - state_.cells) >> state_.chunk_shift];
}

std::int32_t DepthTable::height_under(Vec2 position, float radius) const noexcept {
  const Rect under = intersection(cells_under(position, radius), covered());
  std::int32_t highest = under.empty() ? 0 : -max_height;
  for_each_cell(under, [&](Point cell) { highest = std::max(highest, height_at(cell)); });
  return highest;
}

Result<void> DepthTable::rebuild(std::span<const std::int16_t> heights) {
  const Rect region = covered();
  if (std::ssize(heights) != cell_count()) {
    return Error(codes::height_count_wrong, {},
                 concat("there are ", heights.size(), " heights for ", region.size(), " cells"));
  }
  std::int32_t lowest = 0;
  std::int32_t highest = 0;
  for (const std::int32_t height : heights) {
    lowest = std::min(lowest, height);
    highest = std::max(highest, height);
  }
  if (lowest < -max_height || highest > max_height) {
    const std::int32_t wrong = highest > max_height ? highest : lowest;
    const auto index = std::find(heights.begin(), heights.end(), wrong) - heights.begin();
    return Error(codes::height_out_of_range, {},
                 concat("cell (", region.x + index % region.width, ", ",
                        region.y + index / region.width, ") has the height ", wrong));
  }
  state_.lowest = lowest;
  state_.highest = highest;
  auto next = heights.begin();
  for_each_cell(region, [&](Point cell) {
    const std::int32_t height = *next++;
    if (sparse_) return static_cast<void>(set_sparse_height(cell, height));
    if (height != height_at(cell)) mark_of(cell) = Mark::changed;
    at(cell) = depth_key(cell_center(cell), height, options_.layer, options_.orientation) |
               static_cast<Cell>(height) << 32;
  });
  return {};
}

Result<void> DepthTable::ensure_chunk(Point cell, LogSink* log) {
  if (covers(cell)) return {};
  const std::int32_t side = options_.chunk_tiles;
  ASSET_TRY(const Rect wanted, whole_chunks_around(cell, {1, 1}, side));
  const Rect region = united(covered(), wanted);
  if (Result<void> fits = check_budget(region, options_); !fits) {
    if (log != nullptr && refusals_++ % refusals_per_warning == 0) {
      log->warning(fits.error().code(), {},
                   concat("layer ", options_.layer, " cannot grow to cell (", cell.x, ", ", cell.y,
                          "): ", fits.error().diagnostics().front().cause));
    }
    return fits;
  }

  DepthTable grown(options_, region);
  grown.state_.lowest = state_.lowest;
  grown.state_.highest = state_.highest;
  grown.refusals_ = refusals_;
  grown.sparse_ = std::move(sparse_);
  const bool is_dense = !grown.sparse_;
  for_each_cell(is_dense ? covered() : Rect{}, [&](Point each) {
    grown.at(each) = at(each);
    grown.mark_of(each) = mark_of(each);
  });
  for_each_cell(is_dense || log != nullptr ? chunks_of(region, side) : Rect{}, [&](Point chunk) {
    const Point corner = cells_of_chunk(chunk, side).origin();
    if (covers(corner)) return;
    if (is_dense) grown.mark_of(corner) = Mark::changed;
    if (log == nullptr) return;
    log->write({Severity::debug,
                codes::chunk_added,
                {},
                concat("layer ", options_.layer, " gains chunk (", chunk.x, ", ", chunk.y, ')')});
  });
  *this = std::move(grown);
  return {};
}

void DepthTable::take_changed_chunks(std::vector<Point>& chunks) {
  chunks.clear();
  const Rect all = chunks_of(covered(), options_.chunk_tiles);
  if (sparse_) {
    const Rect old = chunks_of(std::exchange(sparse_->reported, covered()), options_.chunk_tiles);
    for_each_cell(old != all ? all : Rect{}, [&](Point chunk) {
      if (!holds(old, chunk)) chunks.push_back(chunk);
    });
    for (const Point chunk : sparse_->changed) {
      sparse_->chunks.get_or_add(chunk).mark = Mark::unchanged;
      if (holds(old, chunk)) chunks.push_back(chunk);
    }
    sparse_->changed.clear();
    sort_row_by_row(chunks);
    return;
  }
  // A row of chunks has as many marks as a row of the table has cells.
  Mark* marks = state_.marks;
  for (std::int32_t y = all.y; y < all.bottom(); ++y, marks += state_.columns) {
    if (std::memchr(marks, static_cast<int>(Mark::changed), state_.columns) == nullptr) continue;
    for (std::int32_t column = 0; column < all.width; ++column) {
      bool changed = false;
      for (std::uint32_t i = column; i < state_.columns; i += all.width)
        changed |= std::exchange(marks[i], Mark::unchanged) == Mark::changed;
      if (changed) chunks.push_back({all.x + column, y});
    }
  }
}

}  // namespace asset
