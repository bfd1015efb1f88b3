#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "pipeline/base/output/output_set.hpp"
#include "pipeline/infinity/mos_bam/container.hpp"

namespace asset {

struct PageNumbering {
  /// By default numbers start at 1000, and a copied page keeps its number if that is free.
  std::optional<std::uint32_t> first{};
  bool replace = false;  ///< Uses numbers even if files have them.
};

/// Hands out the numbers of `MOS` pages. All MOS and BAM files of a game share one series, so the
/// files of one run share one of these.
///
/// A number is free when no file in the output's folder has it or names it, other than the
/// output's previous version. A page that is there with the very same bytes is shared.
class PageSeries {
 public:
  explicit PageSeries(PageNumbering numbering = {}) : numbering_(numbering) {}

  /// Adds `pages` beside `path` under new numbers, and updates the blocks of `file`, which refer to
  /// them by key. Pages that only the previous `path` used become stale.
  [[nodiscard]] Result<void> add_pages(Container& file, const std::map<std::uint32_t, Bytes>& pages,
                                       bool are_copies, const std::filesystem::path& path,
                                       OutputSet& outputs, Job& job);
  /// The path of a page that lies beside the MOS or BAM `user`.
  [[nodiscard]] std::filesystem::path file_of(std::uint32_t number,
                                              const std::filesystem::path& user);

 private:
  struct Slot {
    std::filesystem::path file;       // Empty when there is none.
    std::set<std::string> referrers;  // The MOS and BAM files that refer to it.
  };
  using Folder = std::map<std::uint32_t, Slot>;
  using Fingerprint = std::pair<std::size_t, std::uint32_t>;  // The length and the CRC-32.

  [[nodiscard]] Folder& survey(const std::filesystem::path& folder);
  [[nodiscard]] Result<std::uint32_t> claim(const Bytes& page, std::optional<std::uint32_t> own,
                                            const std::filesystem::path& path);

  PageNumbering numbering_;
  std::map<std::filesystem::path, Folder> folders_;
  std::map<std::uint32_t, Fingerprint> claimed_;
  // By folder and number. A page takes the letter case of its first user.
  std::map<std::pair<std::filesystem::path, std::uint32_t>, std::filesystem::path> new_files_;
};

/// Whether the file starts as a MOS V2 or BAM V2 does.
[[nodiscard]] bool is_paged_mos_or_bam(const std::filesystem::path& file);

/// Returns the pages that a MOS V2 or BAM V2 refers to; none for any other file.
[[nodiscard]] std::set<std::uint32_t> mos_pages_named_in(std::span<const std::byte> bytes);
/// The same for a file on the disk. Reads only the signature of other files.
[[nodiscard]] std::set<std::uint32_t> mos_pages_named_by(const std::filesystem::path& file);

}  // namespace asset
