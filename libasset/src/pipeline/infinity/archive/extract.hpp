#pragma once

#include "pipeline/infinity/archive/game_folder.hpp"

namespace asset {

struct ResourceQuery {
  /// Globs in any letter case. One without a dot matches names of every extension.
  std::vector<std::string> patterns;
  /// Each selects the area's day and night WEDs, their tilesets, its minimaps and its bitmaps.
  std::vector<std::string> areas;
};

/// Returns the matches, sorted by name. A query that finds nothing is an error in the job's log.
[[nodiscard]] std::vector<const GameResource*> select_resources(GameFolder& game,
                                                                const ResourceQuery& query,
                                                                Job& job);

struct Extracted {
  std::vector<const GameResource*> done;
  std::vector<const GameResource*> failed;
  std::uint64_t bytes = 0;
};

/// Writes these resources and their pages into `folder`. One that cannot be read is reported to the
/// job's log, and the others are still written.
[[nodiscard]] Result<Extracted> extract_resources(GameFolder& game,
                                                  std::vector<const GameResource*> wanted,
                                                  const std::filesystem::path& folder, Job& job);

}  // namespace asset
