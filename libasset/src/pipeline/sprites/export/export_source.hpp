#pragma once

// The input and output of every exporter.

#include <asset/anim/machine.hpp>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/text.hpp"
#include "pipeline/base/job/job.hpp"
#include "pipeline/base/output/output_set.hpp"
#include "pipeline/sprites/export/file_pattern.hpp"
#include "pipeline/sprites/import/libgdx_traits.hpp"
#include "sprite/manifest.hpp"
#include "sprite/named_list.hpp"

namespace asset {

struct NamedMachine {
  std::string name;  ///< The file's name, without `.machine.json`.
  Machine machine;
  Bytes text{};
  std::vector<std::string> clip_prefixes{};  ///< One for each time that the recipe names it.
};

struct ExportSource {
  const Manifest& atlas;  ///< Its pages have their names.
  std::string name;       ///< `hero`, for every size.
  std::string stem;       ///< Starts the names of this size's files: `hero` or `hero@0.5x`.
  Place place;            ///< For diagnostics.
  std::span<const NamedMachine> machines;
  bool pixel_art = false;
  /// A frame on its untrimmed canvas, with straight alpha.
  std::function<Image(const Frame&)> pixels_of;
  std::filesystem::path folder;
  OutputSet& outputs;                   ///< For a writer that adds its file itself.
  std::span<const GdxTraits> libgdx{};  ///< By frame id.
  std::string data_pattern{};           ///< Of `--data-file`, or empty.
  std::string image_prefix{};

  /// Returns the name of the export's main file for a page. `suffix` ends the default name.
  [[nodiscard]] std::string data_file(std::string_view suffix, std::size_t page = 0) const {
    if (!data_pattern.empty()) return fill_file_pattern(data_pattern, stem, page);
    return concat(stem, page == 0 ? "" : concat('-', page), suffix);
  }
  /// Returns a page's name as that file states it.
  [[nodiscard]] std::string image_of(std::size_t page) const {
    return image_prefix + atlas.pages[page].image;
  }
};

/// Returns the file of a page's companion in the format of the page's `image`, or nothing.
[[nodiscard]] inline std::string companion_file(const Page& page, std::string_view name) {
  const auto index = find_by_name(page.companions, name);
  if (!index) return {};
  const auto format = std::ranges::find(page.files, page.image, &PageFile::image);
  return page.companions[*index].files[format - page.files.begin()].image;
}

struct ExportedFile {
  std::string name;                  ///< From the manifest's folder.
  std::optional<std::string> bytes;  ///< None when it is among the outputs already.
};
using ExportedFiles = std::vector<ExportedFile>;

/// Lists the machines in `atlas`, and returns a copy of each one's file. `name` is the atlas's.
[[nodiscard]] ExportedFiles pack_machines(std::span<const NamedMachine> machines,
                                          std::string_view name, Manifest& atlas);

// Each reports errors to the job's log and continues.

[[nodiscard]] ExportedFiles export_bam_v1(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_cpp(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_css(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_godot(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_json_array(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_json_hash(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_libgdx(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_libgdx_legacy(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_phaser(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_pixi(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_starling(const ExportSource& source, Job& job);

}  // namespace asset
