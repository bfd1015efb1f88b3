#pragma once

#include <asset/sprite/clip.hpp>
#include <asset/sprite/font.hpp>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/json.hpp"
#include "pipeline/base/read/names.hpp"
#include "pipeline/sprites/import/source_sprite.hpp"
#include "pipeline/sprites/pack/load/companions.hpp"

namespace asset {

/// The sprites of one atlas sorted by name, so that an index is a frame id.
struct SpriteSet {
  std::vector<SourceSprite> sprites;
  GlobIndex name_index;     ///< Borrows the names of `sprites`.
  std::vector<Font> fonts;  ///< Sorted by name.
  std::vector<Clip> clips;  ///< The clips from the imported files, sorted by name.
  /// For each input that is a single file, the prefix of its frame and clip names.
  std::map<std::size_t, std::string> file_names;

  std::vector<CompanionFile> companion_files;

  // What failed to load. These names are not also reported as missing.
  std::set<std::string, std::less<>> failed_names;
  std::set<std::size_t> failed_inputs;
  bool incomplete = false;

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;
  [[nodiscard]] const SourceSprite& first_sprite(const Clip& clip) const {
    return sprites[static_cast<std::size_t>(clip.tracks.front().frames.front().frame)];
  }
  /// Whether `name` might exist if everything had loaded.
  [[nodiscard]] bool may_be_lost(std::string_view name) const;
  [[nodiscard]] std::string suggestion_for(std::string_view name) const;

  /// Returns the sprite with that name, or else the glob's matches in natural order. Reports an
  /// error at `reference` if there are none.
  [[nodiscard]] std::vector<std::uint32_t> resolve(std::string_view name,
                                                   JsonValue reference) const;
  /// The sprites of each of `input_count` inputs: sorted by file in natural order, then by cell.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> by_input(std::size_t input_count) const;
};

}  // namespace asset
