#pragma once

#include "pipeline/base/output/output_set.hpp"
#include "pipeline/sprites/pack/write/encode_pages.hpp"
#include "sprite/manifest.hpp"

namespace asset {

/// What a set of images takes in one format.
struct FormatCost {
  PageFormat format = PageFormat::png;
  std::int64_t file_bytes = 0;
  std::int64_t texture_bytes = 0;  ///< With the mipmaps.
  SquaredError error{};            ///< Measured for block formats only.
};

/// Returns a file for each format of `settings`, without checksums: `STEM.png`, `STEM.bc7.ktx2` ...
[[nodiscard]] std::vector<PageFile> name_page_files(std::string_view stem,
                                                    const PackSettings& settings);

/// Encodes each image in each format, adds the files to `outputs`, and sets their checksums.
/// `files[i]` is what `name_page_files` returned for `images[i]`.
[[nodiscard]] Result<std::vector<FormatCost>> add_page_files(
    std::span<const RowSource> images, std::span<std::vector<PageFile>* const> files,
    TexelKind kind, const std::filesystem::path& folder, const PackSettings& settings,
    OutputSet& outputs, Job& job);

}  // namespace asset
