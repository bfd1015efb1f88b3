#include "pipeline/infinity/archive/key.hpp"
#include <algorithm>

#include "core/file_kind.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "infinity/fields.hpp"

namespace asset {
namespace {

constexpr std::pair<std::uint16_t, std::string_view> resource_types[] = {
    {0x001, "BMP"}, {0x3E8, "BAM"}, {0x3E9, "WED"},  {tis_resource_type, "TIS"},
    {0x3EC, "MOS"}, {0x3F2, "ARE"}, {0x404, "PVRZ"},
};

}  // namespace

std::string_view extension_of_resource(std::uint16_t type) {
  for (const auto& [known, extension] : resource_types) {
    if (known == type) return extension;
  }
  return {};
}

bool is_resource_extension(std::string_view extension) {
  return std::any_of(std::begin(resource_types), std::end(resource_types),
                     [&](const auto& type) { return equal_in_any_case(type.second, extension); });
}

Result<KeyFile> parse_key(std::span<const std::byte> bytes) {
  using infinity::table_at;
  constexpr std::string_view signature = "KEY V1  ";
  constexpr std::uint32_t max_archives = 1 << 12;  // A locator has 12 bits for the archive.
  if (!infinity::has_signature(bytes, signature) && !infinity::ends_in_signature(bytes, signature))
    return wrong_kind_error(bytes, "a KEY V1");
  ASSET_TRY(ByteReader header, table_at(bytes, "the header", 8, 1, 16));
  const auto archive_count = header.little<std::uint32_t>();
  const auto resource_count = header.little<std::uint32_t>();
  ASSET_TRY(ByteReader archives,
            table_at(bytes, "the archives", header.little<std::uint32_t>(), archive_count, 12));
  ASSET_TRY(ByteReader resources,
            table_at(bytes, "the resources", header.little<std::uint32_t>(), resource_count, 14));
  KeyFile key;
  for (std::uint32_t i = 0; i < std::min(archive_count, max_archives); ++i) {
    archives.skip(4);
    const auto name_at = archives.little<std::uint32_t>();
    const auto length = archives.little<std::uint16_t>();
    archives.skip(2);
    ASSET_TRY(ByteReader name,
              table_at(bytes, concat("the name of archive ", i), name_at, length, 1));
    constexpr std::size_t longest_path = 1024;
    const std::string_view text = as_text(name.take(length));
    key.archives.emplace_back(text.substr(0, std::min(text.find('\0'), longest_path)));
  }
  for (std::uint32_t i = 0; i < resource_count; ++i) {
    key.resources.push_back({infinity::read_resref(resources),
                             resources.little<std::uint16_t>(),
                             {resources.little<std::uint32_t>()}});
  }
  return key;
}

}  // namespace asset
