#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/infinity/tis.hpp>

#include "core/limits.hpp"
#include "core/try.hpp"
#include "infinity/fields.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/infinity/mos_bam/bam.hpp"
#include "pipeline/infinity/mos_bam/codes.hpp"

namespace asset {
namespace {

using infinity::table_at;

/// Appends up to `count` indices, and fewer when the data ends.
void expand_runs(std::span<const std::byte> data, std::uint8_t run_index, std::size_t count,
                 std::vector<std::uint8_t>& indices) {
  for (std::size_t at = 0; at < data.size() && indices.size() < count;) {
    const auto index = std::to_integer<std::uint8_t>(data[at++]);
    const std::size_t run =
        index == run_index && at < data.size() ? std::to_integer<std::size_t>(data[at++]) + 1 : 1;
    indices.insert(indices.end(), std::min(run, count - indices.size()), index);
  }
}

class BamReader {
 public:
  BamReader(Bam& bam, LogSink* log) : bam_(bam), bytes_(bam.file.bytes), log_(log) {}

  Result<void> read_palette_kind() {
    ASSET_TRY(ByteReader header, table_at(bytes_, "the header", 8, 1, 16));
    const auto frame_count = header.little<std::uint16_t>();
    const auto cycle_count = header.little<std::uint8_t>();
    bam_.palette.run_index = header.little<std::uint8_t>();
    const std::uint64_t frames_at = header.little<std::uint32_t>();
    const std::uint64_t palette_at = header.little<std::uint32_t>();
    const std::uint64_t lookup_at = header.little<std::uint32_t>();

    ASSET_TRY(const std::vector<std::uint32_t> places, read_frames(frames_at, frame_count));
    ASSET_CHECK(read_cycles(frames_at + 12 * frame_count, cycle_count, lookup_at));
    if (pixels_ > 0 && palette_at >= bytes_.size())
      return infinity::cut_short("the palette", palette_at, palette_at + 4, bytes_.size());
    // A palette may be short: it ends where the next section starts.
    std::uint64_t palette_end = std::min<std::uint64_t>(palette_at + 1024, bytes_.size());
    const auto end_at = [&](std::uint64_t section) {
      if (section > palette_at) palette_end = std::min(palette_end, section);
    };
    end_at(frames_at);
    end_at(lookup_at);
    for (const std::uint32_t place : places) end_at(place & ~raw_bit);
    for (std::uint64_t at = palette_at; at < palette_end; ++at)
      bam_.palette.entries[at - palette_at] = bytes_[at];
    return read_indices(places);
  }

  Result<void> read_paged_kind() {
    ASSET_TRY(ByteReader header, table_at(bytes_, "the header", 8, 1, 24));
    std::array<std::uint32_t, 6> fields{};
    for (std::uint32_t& field : fields) field = header.little<std::uint32_t>();
    const auto [frame_count, cycle_count, block_count, frames_at, cycles_at, blocks_at] = fields;
    ASSET_TRY(const std::vector<std::uint32_t> runs, read_frames(frames_at, frame_count));
    ASSET_CHECK(read_cycles(cycles_at, cycle_count, std::nullopt));
    ASSET_CHECK(read_page_blocks(bam_.file, blocks_at, block_count));
    std::int64_t drawn_pixels = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      BamFrame& frame = bam_.frames[i];
      frame.block_count = runs[i] >> 16;
      frame.first_block = frame.block_count == 0 ? 0 : runs[i] & 0xFFFF;
      ASSET_CHECK(count_entries(frame.block_count));
      if (frame.first_block + frame.block_count > block_count) {
        return Error(codes::infinity_damaged, {.byte_offset = frames_at + 12 * i + 8},
                     concat("frame ", i, " names block ", frame.first_block + frame.block_count - 1,
                            ", but the file has ", count_of(block_count, "block")));
      }
      ASSET_CHECK(count_drawn_pixels(
          std::span(bam_.file.blocks).subspan(frame.first_block, frame.block_count), frame.size,
          drawn_pixels));
    }
    return check_blank_pixels(pixels_, drawn_pixels);
  }

 private:
  static constexpr std::uint32_t raw_bit = 0x8000'0000;

  // Ranges may overlap, so a small file could claim any number of entries.
  Result<void> count_entries(std::int64_t more) {
    entries_ += more;
    if (entries_ <= limits::frames) return {};
    return Error(
        codes::over_limit, {},
        concat("its frames, cycles and blocks exceed the limit of ", limits::frames, " entries"));
  }

  /// Returns the last four bytes of each entry, which locate its pixels.
  Result<std::vector<std::uint32_t>> read_frames(std::uint64_t offset, std::uint32_t count) {
    ASSET_TRY(ByteReader table, table_at(bytes_, "the frames", offset, count, 12));
    ASSET_CHECK(count_entries(count));
    std::vector<std::uint32_t> places(count);
    for (std::uint32_t& place : places) {
      bam_.frames.push_back({{table.little<std::uint16_t>(), table.little<std::uint16_t>()},
                             {table.little<std::int16_t>(), table.little<std::int16_t>()}});
      place = table.little<std::uint32_t>();
      pixels_ += bam_.frames.back().size.area();
    }
    ASSET_CHECK(check_bam_pixels(pixels_));
    return places;
  }

  /// Without a lookup table, a cycle is a run of frames.
  Result<void> read_cycles(std::uint64_t offset, std::uint32_t count,
                           std::optional<std::uint64_t> lookup_at) {
    ASSET_TRY(ByteReader table, table_at(bytes_, "the cycles", offset, count, 4));
    for (std::uint32_t number = 0; number < count; ++number) {
      const std::uint32_t length = table.little<std::uint16_t>();
      const std::uint32_t first = table.little<std::uint16_t>();
      ASSET_CHECK(count_entries(length + 1));
      ASSET_TRY(ByteReader lookup,
                table_at(bytes_, concat("the frame lookup of cycle ", number),
                         lookup_at.value_or(0) + 2 * first, lookup_at ? length : 0, 2));
      BamCycle& cycle = bam_.cycles.emplace_back(length);
      for (std::uint32_t i = 0; i < length; ++i) {
        const std::uint32_t frame = lookup_at ? lookup.little<std::uint16_t>() : first + i;
        if (frame < bam_.frames.size()) cycle[i] = frame;
      }
    }
    return {};
  }

  Result<void> read_indices(std::span<const std::uint32_t> places) {
    constexpr std::size_t max_pixels_per_byte = 128;
    const std::uint8_t clear = bam_.palette.clear_index();
    std::vector<std::uint32_t> absent, partial;
    for (std::uint32_t number = 0; number < places.size(); ++number) {
      BamFrame& frame = bam_.frames[number];
      const auto count = static_cast<std::size_t>(frame.size.area());
      if (count > max_pixels_per_byte * bytes_.size()) {
        return Error(codes::infinity_damaged, {},
                     concat("frame ", number, " has ", frame.size, " px, which ", bytes_.size(),
                            " bytes cannot hold"));
      }
      const auto data =
          bytes_.subspan(std::min<std::size_t>(places[number] & ~raw_bit, bytes_.size()));
      frame.indices.reserve(count);
      if ((places[number] & raw_bit) == 0) {
        expand_runs(data, bam_.palette.run_index, count, frame.indices);
      } else {
        for (const std::byte index : data.first(std::min(count, data.size())))
          frame.indices.push_back(std::to_integer<std::uint8_t>(index));
      }
      if (frame.indices.size() < count) (data.empty() ? absent : partial).push_back(number);
      frame.indices.resize(count, clear);
    }
    warn_of_end(codes::frame_ends_early, "inside ", partial);
    warn_of_end(codes::infinity_truncated, "before ", absent);
    return {};
  }

  void warn_of_end(const Code& code, std::string_view where,
                   std::span<const std::uint32_t> frames) {
    if (log_ == nullptr || frames.empty()) return;
    log_->warning(code, {.byte_offset = bytes_.size()},
                  concat("the file ends ", where, list_of("frame", frames),
                         "; the missing pixels are transparent"));
  }

  Bam& bam_;
  std::span<const std::byte> bytes_;
  LogSink* log_;
  std::int64_t pixels_ = 0;
  std::int64_t entries_ = 0;
};

}  // namespace

std::uint8_t BamPalette::clear_index() const {
  for (std::size_t i = 0; i < 256; ++i) {
    if (infinity::palette_color(entries, i) == infinity::color_key)
      return static_cast<std::uint8_t>(i);
  }
  return 0;
}

std::array<Rgba, 256> BamPalette::colors() const {
  std::array<Rgba, 256> colors{};
  for (std::size_t i = 0; i < colors.size(); ++i) {
    colors[i] = infinity::palette_color(entries, i);
    if (const auto alpha = std::to_integer<std::uint8_t>(entries[4 * i + 3])) colors[i].a = alpha;
  }
  colors[clear_index()] = {};
  return colors;
}

Result<Bam> parse_bam(std::span<const std::byte> bytes, LogSink* log) {
  Bam bam;
  ASSET_TRY(bam.file, parse_container(bytes, "BAM"));
  BamReader reader(bam, log);
  ASSET_CHECK(bam.file.storage == Storage::pvrz ? reader.read_paged_kind()
                                                : reader.read_palette_kind());
  return bam;
}

Result<void> check_bam_pixels(std::int64_t pixels) {
  if (pixels <= max_bam_pixels) return {};
  return Error(codes::over_limit, {},
               concat("frames of ", pixels, " pixels in all exceed the limit of ", max_bam_pixels));
}

Image frame_pixels(const BamFrame& frame, const BamPalette& palette) {
  const std::array<Rgba, 256> colors = palette.colors();
  Image image(frame.size);
  std::transform(frame.indices.begin(), frame.indices.end(), image.pixels().begin(),
                 [&](std::uint8_t index) { return colors[index]; });
  return image;
}

}  // namespace asset
