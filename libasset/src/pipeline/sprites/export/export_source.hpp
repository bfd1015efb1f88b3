#pragma once

// The input and output of every exporter.

#include <asset/anim/machine.hpp>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/base/output/output_set.hpp"
#include "sprite/manifest.hpp"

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
  OutputSet& outputs;  ///< For a writer that adds its file itself.
};

struct ExportedFile {
  std::string name;                  ///< From the manifest's folder.
  std::optional<std::string> bytes;  ///< None when it is among the outputs already.
};
using ExportedFiles = std::vector<ExportedFile>;

/// Lists the machines in `atlas`, and returns a copy of each one's file. `name` is the atlas's.
[[nodiscard]] ExportedFiles pack_machines(std::span<const NamedMachine> machines,
                                          std::string_view name, Manifest& atlas);

// One per source file. Each reports errors to the job's log and continues.

[[nodiscard]] ExportedFiles export_bam_v1(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_cpp(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_css(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_godot(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_libgdx(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_phaser(const ExportSource& source, Job& job);
[[nodiscard]] ExportedFiles export_pixi(const ExportSource& source, Job& job);

}  // namespace asset
