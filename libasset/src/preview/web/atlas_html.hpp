#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/sprite/atlas.hpp>
#include <span>
#include <string>
#include <string_view>

namespace asset {

/// One web page that needs no other file, plays every clip and shows the pages. `page_pngs` holds a
/// PNG with straight alpha for each page of `atlas`.
[[nodiscard]] std::string atlas_html(const Atlas& atlas, std::span<const Bytes> page_pngs,
                                     std::string_view title);

}  // namespace asset
