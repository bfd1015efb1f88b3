#pragma once

#include <asset/infinity/tis.hpp>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "core/file_finder.hpp"
#include "pipeline/base/output/output_set.hpp"

namespace asset {

/// Returns the page numbers that the TIS refers to.
[[nodiscard]] std::set<std::int32_t> pages_named_by(const infinity::Tis& tis);

/// Fails unless the pages' names fit the engine's eight letters.
[[nodiscard]] Result<void> check_paged_name(const std::filesystem::path& tis);

/// Returns a path in the folder of `model`, with the extension in the same letter case as its own.
[[nodiscard]] std::filesystem::path sibling_like(const std::filesystem::path& model,
                                                 std::string_view stem, std::string_view extension);

/// Whether this is a valid resource name in the engine, and a valid file name on every system.
[[nodiscard]] bool is_safe_resref(std::string_view name);

/// The other files that the engine finds by an area's name: the minimaps, and the light, height and
/// search maps.
inline constexpr std::string_view area_file_endings[] = {".MOS",   "N.MOS",  "LM.BMP",
                                                         "LN.BMP", "HT.BMP", "SR.BMP"};

/// The page files of a TIS that is about to be written. AR1000 and AG1000 share their pages'
/// names, so a file that is there may be another tileset's.
class PageFiles {
 public:
  explicit PageFiles(std::filesystem::path tis);

  [[nodiscard]] std::filesystem::path path_of(std::int32_t page) const;
  /// Refuses to change a page of another tileset, unless the job is forced and does not write that.
  /// Thread-safe for different pages.
  [[nodiscard]] Result<void> add(std::int32_t page, std::span<const std::byte> bytes,
                                 OutputSet& outputs, const Job& job);
  /// Names the other tilesets that a forced job has damaged.
  void warn_of_taken_pages(LogSink& log) const;
  /// Returns the pages that only the existing TIS of this name refers to.
  [[nodiscard]] std::vector<std::filesystem::path> own_pages() const;
  /// Tells `outputs` to replace or remove those pages.
  void retire_previous(OutputSet& outputs) const;

 private:
  struct Present {
    std::filesystem::path path;
    bool ours = false;
    std::string other_owner{};
    bool changed = false;
  };
  std::filesystem::path tis_;
  std::map<std::int32_t, Present> present_;
};

}  // namespace asset
