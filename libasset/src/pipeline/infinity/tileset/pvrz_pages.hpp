#pragma once

#include <asset/infinity/tis.hpp>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "core/file_finder.hpp"
#include "pipeline/base/output/output_set.hpp"

namespace asset {

/// The pages that a table names.
[[nodiscard]] std::set<std::int32_t> pages_named_by(const infinity::Tis& tis);

/// Fails unless the pages' names fit the engine's eight letters.
[[nodiscard]] Result<void> check_paged_name(const std::filesystem::path& tis);

/// `stem` and `extension` beside `model`, with the extension in the letter case of the model's.
[[nodiscard]] std::filesystem::path sibling_like(const std::filesystem::path& model,
                                                 std::string_view stem, std::string_view extension);

/// Whether the engine can hold this name, and every system takes it as a file's.
[[nodiscard]] bool is_safe_resref(std::string_view name);

/// Beside its WEDs and tilesets, what the engine finds by an area's name: the minimaps, and the
/// light, height and search maps.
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
  /// The pages that the present file names, and no other tileset does.
  [[nodiscard]] std::vector<std::filesystem::path> own_pages() const;
  /// Has `outputs` replace or remove those.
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
