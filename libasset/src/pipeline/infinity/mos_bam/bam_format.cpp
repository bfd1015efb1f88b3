#include <algorithm>
#include <map>

#include "core/try.hpp"
#include "pipeline/infinity/mos_bam/bam.hpp"
#include "pipeline/infinity/mos_bam/codes.hpp"

namespace asset {
namespace {

Result<void> check_field(std::size_t count, std::size_t most, std::string_view what,
                         std::string_view format) {
  if (count <= most) return {};
  return Error(codes::beyond_format, {},
               concat("there are ", count, ' ', what, ", but a ", format, " has at most ", most));
}

/// Validates by parsing the result, so that the limits are defined in one place.
Result<Container> if_readable(Container file) {
  ASSET_CHECK(parse_bam(file.bytes));
  return file;
}

/// Writes the size and centre, which V1 and V2 store alike.
Result<void> write_geometry(ByteWriter& table, const BamFrame& frame, std::size_t number) {
  const auto [least, most] = std::minmax(frame.center.x, frame.center.y);
  if (std::max(frame.size.width, frame.size.height) > UINT16_MAX || least < INT16_MIN ||
      most > INT16_MAX) {
    return Error(codes::beyond_format, {},
                 concat("frame ", number, " has ", frame.size, " px and its centre at (",
                        frame.center.x, ", ", frame.center.y, "), but a BAM has 16 bits for each"),
                 "crop it, or move its anchor");
  }
  table.u16(frame.size.width).u16(frame.size.height).u16(frame.center.x).u16(frame.center.y);
  return {};
}

Bytes code_runs(std::span<const std::uint8_t> indices, std::uint8_t run_index) {
  ByteWriter coded;
  for (std::size_t at = 0; at < indices.size();) {
    const std::size_t first = at++;
    coded.u8(indices[first]);
    if (indices[first] != run_index) continue;
    while (at < indices.size() && indices[at] == run_index && at - first < 256) ++at;
    coded.u8(at - first - 1);
  }
  return coded.take();
}

bool is_run_of_frames(const BamCycle& cycle) {
  for (std::uint32_t i = 0; i < cycle.size(); ++i) {
    if (!cycle[i] || *cycle[i] != *cycle[0] + i) return false;
  }
  return true;
}

}  // namespace

Result<Container> palette_bam(std::span<const BamFrame> frames, std::span<const BamCycle> cycles,
                              const BamPalette& palette) {
  ASSET_CHECK(check_field(frames.size(), UINT16_MAX, "frames", "BAM V1"));
  ASSET_CHECK(check_field(cycles.size(), UINT8_MAX, "cycles", "BAM V1"));
  ByteWriter cycle_table, lookup;
  std::map<BamCycle, std::size_t> start_of;
  for (const BamCycle& cycle : cycles) {
    const auto [start, is_new] = start_of.try_emplace(cycle, lookup.size() / 2);
    ASSET_CHECK(check_field(std::max(start->second, cycle.size()), UINT16_MAX,
                            "entries in the cycles", "BAM V1"));
    cycle_table.u16(cycle.size()).u16(start->second);
    if (!is_new) continue;
    for (const auto& frame : cycle) lookup.u16(frame.value_or(UINT16_MAX));
  }
  constexpr std::size_t frames_at = 24;
  const std::size_t palette_at = frames_at + 12 * frames.size() + cycle_table.size();
  const std::size_t lookup_at = palette_at + palette.entries.size();
  ByteWriter file = begin_container("BAM", Storage::palette), data;
  file.u16(frames.size()).u8(cycles.size()).u8(palette.run_index);
  file.u32(frames_at).u32(palette_at).u32(lookup_at);
  for (std::size_t number = 0; number < frames.size(); ++number) {
    const auto raw = std::as_bytes(std::span(frames[number].indices));
    const Bytes coded = code_runs(frames[number].indices, palette.run_index);
    const bool is_raw = raw.size() < coded.size();
    ASSET_CHECK(write_geometry(file, frames[number], number));
    file.u32((lookup_at + lookup.size() + data.size()) | (is_raw ? 0x8000'0000U : 0));
    data.raw(is_raw ? raw : coded);
  }
  file.raw(cycle_table.take()).raw(palette.entries).raw(lookup.take()).raw(data.take());
  return if_readable({"BAM", Storage::palette, file.take()});
}

Result<Container> paged_bam(std::vector<BamFrame> frames, std::span<const BamCycle> cycles,
                            std::vector<PageBlock> blocks) {
  ASSET_CHECK(check_field(blocks.size(), UINT16_MAX, "blocks", "BAM V2"));
  ByteWriter cycle_table;
  std::map<BamCycle, std::size_t> start_of;
  for (const BamCycle& cycle : cycles) {
    const auto [start, is_new] = start_of.try_emplace(cycle, frames.size());
    if (is_run_of_frames(cycle)) {
      start->second = cycle.empty() ? 0 : *cycle[0];
    } else if (is_new) {
      for (const auto& frame : cycle) frames.push_back(frame ? frames[*frame] : BamFrame{});
    }
    ASSET_CHECK(check_field(frames.size(), UINT16_MAX, "frames, with their repeats", "BAM V2"));
    cycle_table.u16(cycle.size()).u16(start->second);
  }
  constexpr std::size_t frames_at = 32;
  const std::size_t cycles_at = frames_at + 12 * frames.size();
  ByteWriter head = begin_container("BAM", Storage::pvrz);
  head.u32(frames.size()).u32(cycles.size()).u32(blocks.size());
  head.u32(frames_at).u32(cycles_at).u32(cycles_at + cycle_table.size());
  for (std::size_t number = 0; number < frames.size(); ++number) {
    ASSET_CHECK(write_geometry(head, frames[number], number));
    head.u16(frames[number].first_block).u16(frames[number].block_count);
  }
  return if_readable(paged_container("BAM", head.raw(cycle_table.take()), std::move(blocks)));
}

}  // namespace asset
