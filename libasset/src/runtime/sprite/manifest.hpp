#pragma once

#include <asset/sprite/atlas.hpp>
#include <vector>

#include "core/json.hpp"

namespace asset {

inline constexpr int manifest_version = 3;

/// Such a name is safe as a part of a file's name.
[[nodiscard]] inline bool is_companion_name(std::string_view name) {
  return !name.empty() &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

/// One entry of a recipe's `machine`.
struct PackedMachine {
  std::string name;  ///< Of the source file, without `.machine.json`.
  std::string clip_prefix;
  std::string file;  ///< The copy, relative to the manifest.
};

/// An atlas while it can still be changed. Frames, clips and fonts are in the byte order of their
/// names.
struct Manifest {
  std::vector<Page> pages;
  std::vector<Frame> frames;
  std::vector<Clip> clips;
  bool premultiplied = false;
  float scale = 1;
  std::vector<Font> fonts{};
  std::vector<PackedMachine> machines{};
};

/// Makes `frame` a cut frame, with the `page`, `rect` and `offset` that follow from its pieces.
/// Requires at least one.
void set_pieces(Frame& frame, std::vector<FramePiece> pieces);

/// Reports every fault to the log of `root`. The result is sound only when there was none.
[[nodiscard]] Manifest read_manifest(JsonValue root);

[[nodiscard]] Atlas make_atlas(Manifest&& checked);

}  // namespace asset
