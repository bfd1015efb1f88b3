#pragma once

#include <span>
#include <string>

#include "pipeline/base/job/workers.hpp"
#include "pipeline/sprites/pack/recipe/manifest_notes.hpp"
#include "sprite/manifest.hpp"

namespace asset {

/// A file that belongs to an atlas, and that the runtime does not need.
struct NamedFile {
  std::string name;  ///< From the manifest's folder.
  std::optional<std::uint32_t> crc32{};
};

/// Strict JSON with one page, frame or clip frame per line, so that it diffs well.
[[nodiscard]] std::string format_manifest(const Manifest& manifest,
                                          std::span<const NamedFile> exports = {},
                                          const Workers& workers = Workers(1),
                                          const ManifestNotes& notes = {});

}  // namespace asset
