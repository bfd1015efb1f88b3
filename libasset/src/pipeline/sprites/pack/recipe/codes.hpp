#pragma once

#include <asset/sprite/codes.hpp>

namespace asset::codes {

inline constexpr Code no_sprites{"A120", "the inputs hold no images",
                                 "check the paths and what is excluded"};
inline constexpr Code duplicate_name{"A121", "two inputs give one name",
                                     "rename one, or use --keep-extension or a prefix"};
inline constexpr Code sprite_too_large{"A122", "a sprite is larger than a page",
                                       "raise --max-size, or scale or cut the sprite"};
inline constexpr Code clip_split{"A123", "a clip does not fit one page",
                                 "raise --max-size if your engine needs each clip on one page"};
inline constexpr Code settings_conflict{"A124", "two settings contradict each other",
                                        "change one of them"};
inline constexpr Code frames_overlap{"A125", "two frames overlap without being the same texels",
                                     "pack the atlas again"};
inline constexpr Code required_missing{"A126", "a required frame or clip is missing", "add it"};
inline constexpr Code clip_in_doubt{
    "A129", "the names of numbered frames do not make one clip",
    "rename the frame, list the clip's frames in a recipe, or use --no-clips"};
inline constexpr Code companion_misfit{"A128", "a companion does not fit a sprite",
                                       "give it the size and the frames of its sprite"};
inline constexpr Code map_tiles_lost{"A131", "a pack cannot keep the tiles that maps added",
                                     "bake its maps again"};
inline constexpr Code ring_differs{"A132", "the ring around a piece is not what surrounds it",
                                   "pack the atlas again"};

}  // namespace asset::codes
