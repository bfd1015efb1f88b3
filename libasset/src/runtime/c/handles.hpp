#pragma once

// What the opaque types of the C interface hold. A `Lifeline` comes before the textures that need
// it, so that it is destroyed after them.

#include <asset/asset.h>

#include <asset/game/level.hpp>
#include <asset/game/light.hpp>
#include <asset/scene/crowd_clips.hpp>
#include <memory>
#include <set>
#include <vector>

#include "c/host.hpp"

namespace asset::c {
/// Keeps an object alive.
using Lifeline = std::shared_ptr<const void>;
}  // namespace asset::c

struct asset_loader {
  std::shared_ptr<asset::c::Host> host;
  asset::Backend& backend;  ///< Owned by `host`.
  asset::PageLoader load_page;
};

struct asset_sprites {
  asset::c::Lifeline host;
  asset::Sprites sprites;
  mutable std::set<std::string> machine_names{};  ///< Those that were handed out.
};

struct asset_machine {
  asset::Machine machine;
};

struct asset_character {
  asset::c::Lifeline host;
  asset::Character character;
  std::vector<const char*> signals{};
  std::string saved{};
};

struct asset_crowd {
  asset::c::Lifeline host, textures;
  asset::Atlas atlas;
  asset::CrowdClips clips;
  std::vector<asset::ClipPlayer> players{};
  std::vector<asset_crowd_event> events{};
};

struct asset_level {
  asset::c::Lifeline host, shared_tiles_host;
  asset::Level level;
  std::vector<const asset::Character*> characters{};  ///< Only while it is drawn.
};

struct asset_light {
  asset::c::Lifeline host;
  asset::Light light;
};

struct asset_frame {
  asset::DrawContext context;
  std::vector<asset_batch> batches;
};
