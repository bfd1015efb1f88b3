#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "pipeline/base/job/workers.hpp"
#include "sprite/manifest.hpp"

namespace asset {

/// A file that belongs to an atlas, and that the runtime does not need.
struct NamedFile {
  std::string name;  ///< From the manifest's folder.
  std::optional<std::uint32_t> crc32{};
};

/// What one tool must know before it replaces an atlas that the other has written.
struct ManifestNotes {
  bool shared_by_maps = false;  ///< `isobake --atlas` has added tiles.
  bool needs_recipe = false;    ///< Its files follow settings that the manifest does not hold.
};

/// Reads only the first line, which has them.
[[nodiscard]] ManifestNotes read_manifest_notes(const std::filesystem::path& manifest);

/// Strict JSON with one page, frame or clip frame per line, so that it diffs well.
[[nodiscard]] std::string format_manifest(const Manifest& manifest,
                                          std::span<const NamedFile> exports = {},
                                          const Workers& workers = Workers(1),
                                          ManifestNotes notes = {});

}  // namespace asset
