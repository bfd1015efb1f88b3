#include <algorithm>
#include <array>
#include <asset/infinity/codes.hpp>
#include <asset/infinity/tile_size.hpp>
#include <bit>
#include <numeric>

#include "core/text.hpp"
#include "infinity/tis_format.hpp"

namespace asset::infinity {
namespace {

std::optional<std::int32_t> size_from_table(std::span<const TileRecord> records) {
  const auto first = records.first(std::min<std::size_t>(records.size(), 32));
  std::int32_t divisor = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    const TileRecord& record = first[i];
    if (record.page == TileRecord::black) continue;
    if (std::min({record.page, record.u, record.v}) < 0 || record.page > TileRecord::last_page ||
        std::max(record.u, record.v) > TileRecord::last_coordinate)
      return std::nullopt;
    for (const TileRecord& earlier : first.first(i)) {
      if (earlier.page == record.page)
        divisor = std::gcd(divisor, std::gcd(record.u - earlier.u, record.v - earlier.v));
    }
  }
  return is_tile_size(divisor) ? std::optional(divisor) : std::nullopt;
}

std::int32_t guess_size(std::span<const TileRecord> records) {
  std::array<std::size_t, 4> votes{};
  bool any_far = false;
  const TileRecord* previous = nullptr;
  for (const TileRecord& record : records) {
    if (record.page == TileRecord::black) continue;
    any_far = any_far || record.u > 1024 || record.v > 1024;
    if (previous != nullptr && previous->page == record.page) {
      const std::int64_t across = std::abs(std::int64_t{record.u} - previous->u);
      const std::int64_t down = std::abs(std::int64_t{record.v} - previous->v);
      if ((across == 0 || down == 0) && is_tile_size(across + down))
        ++votes[std::countr_zero(static_cast<std::uint64_t>((across + down) / cell_px))];
    }
    previous = &record;
  }
  const auto* const commonest = std::max_element(votes.data(), votes.data() + votes.size());
  if (*commonest > 0) return cell_px << (commonest - votes.data());
  return any_far ? 256 : 64;
}

}  // namespace

std::string_view to_string(TileSizeSource source) noexcept {
  return std::array{"header", "table", "heuristic"}[static_cast<std::size_t>(source)];
}

TileSize decide_tile_size(std::optional<std::uint32_t> header_field,
                          std::span<const TileRecord> records, LogSink* log) {
  if (header_field && is_tile_size(*header_field))
    return {static_cast<std::int32_t>(*header_field), TileSizeSource::header};
  if (header_field && log != nullptr) {
    log->warning(codes::tile_size_invalid, {.byte_offset = 0x14},
                 concat("the tile size ", *header_field,
                        " is not 64, 128, 256 or 512, and counts as absent"));
  }
  if (const auto side = size_from_table(records)) return {*side, TileSizeSource::table};
  const std::int32_t side = guess_size(records);
  if (log != nullptr) {
    log->warning(
        codes::tile_size_guessed, {},
        concat("neither a header nor the first records give the tile size; guessed ", side, " px"));
  }
  return {side, TileSizeSource::heuristic};
}

}  // namespace asset::infinity
