#pragma once

// What libGDX's atlas says of a region beyond a `Frame`. It goes from the source to the export, and
// the manifest does not hold it.

#include <array>
#include <cstdint>
#include <string_view>

namespace asset {

inline constexpr std::array<std::string_view, 7> gdx_filter_names{"Nearest",
                                                                  "Linear",
                                                                  "MipMap",
                                                                  "MipMapNearestNearest",
                                                                  "MipMapLinearNearest",
                                                                  "MipMapNearestLinear",
                                                                  "MipMapLinearLinear"};
inline constexpr std::array<std::string_view, 4> gdx_wrap_names{"none", "x", "y", "xy"};
inline constexpr std::array<std::string_view, 7> gdx_format_names{
    "RGBA8888", "RGBA4444", "RGB888", "RGB565", "Alpha", "Intensity", "LuminanceAlpha"};

/// How libGDX makes a texture of a page. Each field is an index into one of the lists above.
struct GdxTexture {
  std::uint8_t min_filter = 0;
  std::uint8_t mag_filter = 0;
  std::uint8_t wrap = 0;
  std::uint8_t format = 0;
  friend bool operator==(const GdxTexture&, const GdxTexture&) = default;
};

/// Whether `walk_3` is the region `walk` with the index 3, as well as or in place of `walk_3`.
enum class GdxIndexes : std::uint8_t { also, only, none };

struct GdxTraits {
  GdxTexture texture;
  GdxIndexes indexes = GdxIndexes::also;
  // A `.9.png` had no guide along this axis. libGDX has its own spelling for that.
  bool no_split_x = false;
  bool no_split_y = false;
  bool no_pad_x = false;
  bool no_pad_y = false;
};

/// The box of a nine-slice that libGDX states as `pad`.
inline constexpr std::string_view content_box_name = "content";

}  // namespace asset
