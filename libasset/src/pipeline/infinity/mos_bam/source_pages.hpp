#pragma once

#include <asset/infinity/tileset.hpp>
#include <map>

#include "pipeline/infinity/mos_bam/container.hpp"

namespace asset {

/// The pages that a MOS or BAM names. A V1 has none.
class SourcePages {
 public:
  /// Searches beside `path` and then the search folders, ignoring letter case. Reports every
  /// missing or damaged page, and every block outside its page. When lenient, those are warnings
  /// and stay transparent.
  [[nodiscard]] static Result<SourcePages> load(const Container& file,
                                                const std::filesystem::path& path,
                                                const infinity::TilesetOptions& options);

  /// Straight alpha. What lies outside `size` is left out.
  [[nodiscard]] Image draw(Size size, std::span<const PageBlock> blocks) const;

  /// The pages' files by number, as they were read.
  [[nodiscard]] const std::map<std::uint32_t, Bytes>& files() const { return files_; }
  /// Whether every block can be drawn.
  [[nodiscard]] bool whole() const { return whole_; }
  /// Whether a page is of an Android edition, which the desktop games do not load.
  [[nodiscard]] bool has_etc_pages() const;

 private:
  std::map<std::uint32_t, Bytes> files_;
  std::map<std::uint32_t, infinity::Pvrz> textures_;
  bool whole_ = true;
};

}  // namespace asset
