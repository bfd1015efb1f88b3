#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code scene_unknown_name{"V101", "a scene names something that is not there",
                                         "check the name"};
inline constexpr Code scene_keys_clash{"V102", "keys of a scene do not go together",
                                       "remove one of them"};
inline constexpr Code scene_glyph_missing{"V103", "a text has characters that its font lacks",
                                          "name a font that was baked with them"};
inline constexpr Code opengl_fallback{"V104", "the window has no OpenGL 3.3",
                                      "pass --backend software to choose that from the start"};
inline constexpr Code no_window{"S120", "no window can be opened",
                                "run it on a desktop, or draw into a file with another command"};

}  // namespace asset::codes
