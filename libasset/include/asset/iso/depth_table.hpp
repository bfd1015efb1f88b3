#pragma once

#include <algorithm>
#include <asset/core/file_reader.hpp>
#include <asset/core/result.hpp>
#include <asset/iso/depth_key.hpp>
#include <cassert>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace asset {

struct DepthTableOptions {
  Point origin{};
  Size size{};
  std::int32_t chunk_tiles = 16;  ///< A power of two.
  std::int32_t max_chunks = 1024;
  std::int32_t layer = 0;
  Orientation orientation = Orientation::isometric;
  /// Makes the table sparse: every cell starts at this height, and only edited chunks take memory.
  std::optional<std::int32_t> sparse_height{};
};

enum class HeightEdit : std::uint8_t { done, cell_not_covered, height_out_of_range };

/// A height and a depth key for each cell of a rectangle of whole chunks, in one allocation unless
/// it is sparse. Chunks start at multiples of their size, also below zero. A failed call changes
/// nothing.
class DepthTable {
 public:
  /// Creates a table of level cells. Checks the size, `chunk_tiles`, `max_chunks` and the layer,
  /// then that all covered cells lie in -32767 to 32766, and last the number of chunks.
  [[nodiscard]] static Result<DepthTable> create(const DepthTableOptions& options);

  /// A table that was moved from covers nothing, and cannot grow.
  DepthTable(DepthTable&& other) noexcept;
  DepthTable& operator=(DepthTable&& other) noexcept;
  ~DepthTable();

  [[nodiscard]] bool covers(Point cell) const noexcept {
    return static_cast<std::uint32_t>(cell.x) - state_.left < state_.columns &&
           static_cast<std::uint32_t>(cell.y) - state_.top < state_.rows;
  }
  /// `key_at` and `height_at` require a covered cell.
  [[nodiscard]] std::uint32_t key_at(Point cell) const noexcept {
    return static_cast<std::uint32_t>(read(cell));
  }
  [[nodiscard]] std::int32_t height_at(Point cell) const noexcept {
    return static_cast<std::int32_t>(read(cell) >> 32);
  }
  /// Returns the greatest height in the square of `radius` around `position`; 0 outside the table.
  [[nodiscard]] std::int32_t height_under(Vec2 position, float radius) const noexcept;

  /// Takes constant time and does not log. Allocates only for a new chunk of a sparse table.
  [[nodiscard]] HeightEdit set_height(Point cell, std::int32_t height) {
    // The dense path calls no function, so that it is fast in a debug build too.
    const std::uint32_t column = static_cast<std::uint32_t>(cell.x) - state_.left;
    const std::uint32_t row = static_cast<std::uint32_t>(cell.y) - state_.top;
    if (column >= state_.columns || row >= state_.dense_rows) [[unlikely]]
      return set_sparse_height(cell, height);
    if (height < state_.lowest || height > state_.highest) [[unlikely]] {
      if (height < -max_height || height > max_height) return HeightEdit::height_out_of_range;
      (height < 0 ? state_.lowest : state_.highest) = height;
    }
    const std::size_t index = row * state_.columns + column;
    const std::uint32_t flat_key = state_.corner_key + column * state_.key_per_column + 16 * row;
    state_.cells[index] = flat_key + static_cast<Cell>(height) * height_step;
    state_.marks[index >> state_.chunk_shift] = Mark::changed;
    return HeightEdit::done;
  }

  /// Sets every height of `covered()`, given row by row.
  [[nodiscard]] Result<void> rebuild(std::span<const std::int16_t> heights);

  /// Grows the rectangle until it covers `cell`, in one reallocation; the new cells are flat. `log`
  /// gets a debug entry for each new chunk, and a warning on the first and every thousandth call
  /// that exceeds `max_chunks`.
  [[nodiscard]] Result<void> ensure_chunk(Point cell, LogSink* log = nullptr);

  /// Replaces `chunks` with those that were edited or added since the last call, row by row. The
  /// coordinates are in chunks.
  void take_changed_chunks(std::vector<Point>& chunks);

  /// The options passed to `create`. Growth does not change them.
  [[nodiscard]] const DepthTableOptions& options() const noexcept { return options_; }
  [[nodiscard]] Rect covered() const noexcept;
  [[nodiscard]] std::int32_t chunk_count() const noexcept;
  [[nodiscard]] std::int64_t cell_count() const noexcept { return covered().size().area(); }
  /// Returns the chunks that take memory, row by row: all of them, unless the table is sparse.
  [[nodiscard]] std::vector<Point> stored_chunks() const;
  /// Bounds that include every height and 0. Edits never narrow them.
  [[nodiscard]] std::int32_t lowest_bound() const noexcept { return state_.lowest; }
  [[nodiscard]] std::int32_t highest_bound() const noexcept { return state_.highest; }

 private:
  // The height is in the high half and the key in the low half, so an edit is one store. `Cell` and
  // `Mark` cannot alias `State`, so a loop of edits can keep it in registers.
  using Cell = std::uint64_t;
  static constexpr Cell height_step = (Cell{1} << 32) - 16;
  enum class Mark : std::uint8_t { unchanged, changed };
  struct State {
    Cell* cells;
    Mark* marks;  // One per row of a chunk, in cell order. Stored after the cells.
    std::uint32_t left, top, columns, rows;
    std::uint32_t dense_rows;  // 0 in a sparse table, which has no `cells` or `marks`.
    std::uint32_t chunk_shift;
    std::uint32_t corner_key, key_per_column;
    std::int32_t lowest, highest;
  };

  struct Sparse;

  DepthTable(const DepthTableOptions& options, const Rect& region);

  [[nodiscard]] Cell read(Point cell) const noexcept {
    assert(covers(cell));
    return state_.cells != nullptr ? at(cell) : read_sparse(cell);
  }
  [[nodiscard]] Cell read_sparse(Point cell) const noexcept;
  /// Also refuses the cells outside a dense table.
  [[nodiscard]] HeightEdit set_sparse_height(Point cell, std::int32_t height);

  [[nodiscard]] Cell& at(Point cell) const noexcept {
    return state_.cells[(static_cast<std::uint32_t>(cell.y) - state_.top) * state_.columns +
                        (static_cast<std::uint32_t>(cell.x) - state_.left)];
  }
  [[nodiscard]] Mark& mark_of(Point cell) const noexcept;

  DepthTableOptions options_;
  std::unique_ptr<std::byte[]> storage_;
  std::unique_ptr<Sparse> sparse_;
  State state_{};
  std::uint64_t refusals_ = 0;
};

/// Parses a JSON or binary depth file into tables sorted by layer. Checks each key against its
/// height. `file` is the name for diagnostics.
[[nodiscard]] Result<std::vector<DepthTable>> parse_depth_tables(std::span<const std::byte> bytes,
                                                                 std::string_view file = {});
/// A null `files` reads from the disk.
[[nodiscard]] Result<std::vector<DepthTable>> load_depth_tables(const std::filesystem::path& path,
                                                                FileReader* files = nullptr);

}  // namespace asset
