#pragma once

// All of `asset::runtime` that a game usually needs. Each backend has its own header.

#include <asset/draw/draw_text.hpp>
#include <asset/game/camera.hpp>
#include <asset/game/character.hpp>
#include <asset/game/level.hpp>
#include <asset/game/light.hpp>
#include <asset/game/sprites.hpp>
#include <asset/scene/clip_bounds.hpp>
#include <asset/scene/crowd_clips.hpp>
#include <asset/scene/draw_clip.hpp>
#include <asset/sprite/label_font.hpp>
#include <chrono>
