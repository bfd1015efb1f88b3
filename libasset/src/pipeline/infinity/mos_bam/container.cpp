#include "pipeline/infinity/mos_bam/container.hpp"

#include <asset/infinity/codes.hpp>

#include "core/file_kind.hpp"
#include "core/limits.hpp"
#include "core/try.hpp"
#include "infinity/fields.hpp"
#include "pipeline/infinity/tileset/pvrz_file.hpp"

namespace asset {
namespace {

std::string signature_of(std::string_view family, Storage storage) {
  return concat(family, std::array{" V1  ", "CV1  ", " V2  "}[static_cast<std::size_t>(storage)]);
}

}  // namespace

std::string Container::format() const {
  return concat(family, std::array{" V1", "C", " V2"}[static_cast<std::size_t>(storage)]);
}

std::set<std::uint32_t> Container::pages() const {
  std::set<std::uint32_t> numbers;
  for (const PageBlock& block : blocks) numbers.insert(block.page);
  return numbers;
}

ByteWriter begin_container(std::string_view family, Storage storage) {
  return ByteWriter().text(signature_of(family, storage));
}

Result<Container> parse_container(std::span<const std::byte> bytes, std::string_view family) {
  for (const Storage storage : {Storage::palette, Storage::compressed, Storage::pvrz}) {
    const std::string signature = signature_of(family, storage);
    if (infinity::ends_in_signature(bytes, signature))
      return infinity::cut_short("the signature", 0, signature.size(), bytes.size());
    if (!infinity::has_signature(bytes, signature)) continue;
    if (storage != Storage::compressed)
      return Container{family, storage, Bytes(bytes.begin(), bytes.end())};
    ASSET_TRY(Bytes inner, infinity::inflate_declared(bytes, signature.size()));
    if (infinity::has_signature(inner, signature_of(family, Storage::palette)))
      return Container{family, storage, std::move(inner), {}, 0, {bytes.begin(), bytes.end()}};
    return Error(codes::infinity_damaged, {.byte_offset = signature.size() + 4},
                 concat("the compressed data is no ", family, " V1"));
  }
  return wrong_kind_error(bytes, concat("a ", family, " V1 or V2"));
}

Bytes format_container(const Container& file, Effort effort) {
  if (file.storage != Storage::compressed) return file.bytes;
  if (!file.compressed.empty()) return file.compressed;
  return deflate_declared(signature_of(file.family, file.storage), file.bytes, effort);
}

Result<void> read_page_blocks(Container& file, std::uint32_t offset, std::uint32_t count) {
  ASSET_TRY(ByteReader table,
            infinity::table_at(file.bytes, "the blocks", offset, count, page_block_bytes));
  file.blocks_at = offset;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Place place{.byte_offset = offset + table.offset()};
    const auto page = table.little<std::uint32_t>();
    if (page > last_mos_page) {
      return Error(codes::infinity_damaged, place,
                   concat("block ", i, " names page ", page, ", but the last is ", last_mos_page));
    }
    std::array<std::int32_t, 6> field{};
    for (std::int32_t& value : field) {
      value = table.little<std::int32_t>();
      if (value < 0 || value > limits::image_side) {
        return Error(codes::infinity_damaged, place,
                     concat("block ", i, " has a position or side of ", value, " px"));
      }
    }
    file.blocks.push_back({page, {field[0], field[1], field[2], field[3]}, {field[4], field[5]}});
  }
  return {};
}

Result<void> count_drawn_pixels(std::span<const PageBlock> blocks, Size picture,
                                std::int64_t& drawn_pixels) {
  constexpr std::int64_t most = 2 * limits::image_pixels;
  for (const auto& [page, source, target] : blocks) {
    drawn_pixels +=
        intersection(rect_at(target, source.size()), rect_at({}, picture)).size().area();
    if (drawn_pixels > most) {
      return Error(codes::over_limit, {},
                   concat("its blocks exceed the limit of ", most, " pixels in all"));
    }
  }
  return {};
}

Result<void> check_blank_pixels(std::int64_t stated, std::int64_t drawn) {
  constexpr std::int64_t most = 1 << 24;
  if (stated - drawn <= most) return {};
  return Error(codes::over_limit, {},
               concat("it states ", stated, " pixels, but its blocks give only ", drawn,
                      "; the rest exceed the limit of ", most));
}

Container paged_container(std::string_view family, ByteWriter& head,
                          std::vector<PageBlock> blocks) {
  const std::size_t blocks_at = head.size();
  for (const auto& [page, source, target] : blocks) {
    head.u32(page).u32(source.x).u32(source.y).u32(source.width).u32(source.height);
    head.u32(target.x).u32(target.y);
  }
  return {family, Storage::pvrz, head.take(), std::move(blocks), blocks_at};
}

std::string mos_page_name(std::uint32_t page) {
  const std::string digits = concat(page);
  return "MOS" + std::string(4 - std::min<std::size_t>(digits.size(), 4), '0') + digits;
}

std::optional<std::uint32_t> mos_page_number(std::string_view file_name) {
  if (file_name.size() < 12) return std::nullopt;
  const auto page = parse_number<std::uint32_t>(file_name.substr(3, file_name.size() - 8));
  return page && equal_in_any_case(file_name, mos_page_name(*page) + ".pvrz") ? page : std::nullopt;
}

}  // namespace asset
