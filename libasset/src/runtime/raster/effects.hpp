#pragma once

#include <asset/image/image.hpp>
#include <vector>

#include "draw/effect_plan.hpp"

namespace asset::raster {

/// Copies `plan.reach` of the target into `scratch`, and draws the effect from there.
void draw_effect(Image& target, const EffectPlan& plan, std::vector<Rgba>& scratch);

}  // namespace asset::raster
