#pragma once

#include <asset/infinity/tileset.hpp>
#include <map>

#include "pipeline/infinity/mos_bam/envelope.hpp"

namespace asset {

/// The pages that a MOS or BAM names. A V1 has none.
class SourcePages {
 public:
  /// Looks beside `path` and then in the search folders, in any letter case. The error holds every
  /// page that is missing or damaged, and every block outside its page; when lenient, those warn
  /// and stay transparent.
  [[nodiscard]] static Result<SourcePages> load(const Envelope& file,
                                                const std::filesystem::path& path,
                                                const infinity::TilesetOptions& options);

  /// Straight alpha. What lies outside `size` is left out.
  [[nodiscard]] Image draw(Size size, std::span<const PageBlock> blocks) const;

  /// The pages' files by number, as they were read.
  [[nodiscard]] const std::map<std::uint32_t, Bytes>& files() const { return files_; }
  /// Whether every block can be drawn.
  [[nodiscard]] bool whole() const { return whole_; }

 private:
  std::map<std::uint32_t, Bytes> files_;
  std::map<std::uint32_t, infinity::Pvrz> textures_;
  bool whole_ = true;
};

}  // namespace asset
