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

namespace asset {

/// The sprites of one atlas in the byte order of their names, so that a position is a frame id.
struct SpriteSet {
  std::vector<SourceSprite> sprites;
  GlobIndex name_index;     ///< Borrows the names of `sprites`.
  std::vector<Font> fonts;  ///< By name too.
  std::vector<Clip> clips;  ///< Those that the files themselves state, by name.
  /// What stands before the names of its frames and clips, for each input that is one file.
  std::map<std::size_t, std::string> file_names;

  // What failed to load. Its names are not reported as missing too.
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

  /// The sprite of that name, else those that it matches as a glob, in natural order. Reports to
  /// `reference` when there are none.
  [[nodiscard]] std::vector<std::uint32_t> resolve(std::string_view name,
                                                   JsonValue reference) const;
  /// The sprites of each of `input_count` inputs: files in natural order, and cells in theirs.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> by_input(std::size_t input_count) const;
};

}  // namespace asset
