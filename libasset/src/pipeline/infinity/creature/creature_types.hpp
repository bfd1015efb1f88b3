#pragma once

// Where the games look for a creature's animations. The facts are from the IESDP's page on
// creature INI files, and docs/creatures.md says where GemRB differs.

#include <span>
#include <string_view>

namespace asset {

/// Something that a creature does.
struct CreatureAction {
  std::string_view name;
  /// Other names of its clip, separated by spaces. The first is the IESDP's code.
  std::string_view aliases;
  /// The actions whose clip stands in for a missing one, the best first.
  std::string_view stand_ins;
};

/// Each action but the first has a stand-in that comes before it.
[[nodiscard]] std::span<const CreatureAction> creature_actions();

/// One BAM of a creature. Lists are separated by spaces.
struct CreatureFile {
  std::string_view suffix;
  /// The actions in the order of their cycles. Each takes one cycle per direction.
  std::string_view actions;
  /// The actions that have their pixels in this file; all if empty. The others get blank frames.
  std::string_view holds{};
};

struct CreatureType {
  std::string_view name;
  std::string_view ini_type;     ///< `animation_type` in the INI file.
  std::string_view ini_section;  ///< With the settings that the layout needs, a line each.
  /// Cycles per action: 8 or 16 for a full turn, or 9 from south to north, which the game mirrors.
  int directions = 0;
  /// The directions from this one on are in a second file, whose suffix ends in `E`. 0 for none.
  int first_eastern = 0;
  std::span<const CreatureFile> files;
};

[[nodiscard]] std::span<const CreatureType> creature_types();

}  // namespace asset
