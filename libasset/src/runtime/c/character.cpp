#include "c/handles.hpp"
#include "c/values.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

using namespace asset;
using namespace asset::c;

namespace {

// So that a frame with more signals than any before seldom allocates.
constexpr std::size_t reserved_signals = 32;

Result<asset_character*> handle_of(const asset_sprites& sprites, Result<Character> character) {
  if (!character) return character.error();
  std::vector<const char*> signals;
  signals.reserve(reserved_signals);
  return new asset_character{sprites.host, *std::move(character), std::move(signals)};
}

/// Forgets the earlier signals.
SignalHandler signal_collector(asset_character& handle) {
  handle.signals.clear();
  // Each name is a whole `std::string`, so it ends with a zero.
  return [&handle](const Signal& signal) { handle.signals.push_back(signal.name.data()); };
}

const Frame& shown_frame(const Character& character) noexcept {
  return character.atlas().frame(character.player().pose(character.atlas()).frame);
}

Vec2 as_drawn(const Character& character, Vec2 from_anchor) noexcept {
  return from_anchor * character.scale - Vec2{0, character.lift_px};
}

}  // namespace

int32_t asset_direction_of(float x, float y) {
  ASSET_FINITE(x, y);
  const auto direction = direction_of({x, y});
  return direction ? static_cast<std::int32_t>(*direction) : std::int32_t{ASSET_NO_DIRECTION};
}

asset_machine* asset_machine_load(asset_loader* loader, const char* path) {
  ASSET_NOT_NULL(loader, path);
  return guarded([&]() -> Result<asset_machine*> {
    ASSET_TRY(Machine machine, load_machine(path_from_utf8(path), loader->host.get()));
    return new asset_machine{std::move(machine)};
  });
}

void asset_machine_free(asset_machine* machine) { delete machine; }

asset_character* asset_character_create(const asset_sprites* sprites, const char* machine,
                                        int32_t facing) {
  ASSET_NOT_NULL(sprites);
  ASSET_INDEX(facing, direction_count);
  return guarded([&] {
    return handle_of(*sprites,
                     Character::create(sprites->sprites, machine != nullptr ? machine : "",
                                       static_cast<Direction>(facing)));
  });
}

asset_character* asset_character_with_machine(const asset_sprites* sprites,
                                              const asset_machine* machine, const char* clip_prefix,
                                              int32_t facing) {
  ASSET_NOT_NULL(sprites, machine);
  ASSET_INDEX(facing, direction_count);
  return guarded([&] {
    return handle_of(*sprites, Character::create(sprites->sprites, machine->machine,
                                                 clip_prefix != nullptr ? clip_prefix : "",
                                                 static_cast<Direction>(facing)));
  });
}

asset_character* asset_character_with_clip(const asset_sprites* sprites, const char* clip,
                                           int32_t facing) {
  ASSET_NOT_NULL(sprites, clip);
  ASSET_INDEX(facing, direction_count);
  return guarded([&]() -> Result<asset_character*> {
    ASSET_TRY(const ClipId id, sprites->sprites.atlas().find_clip(clip));
    return handle_of(*sprites, Character(sprites->sprites, id, static_cast<Direction>(facing)));
  });
}

void asset_character_free(asset_character* character) { delete character; }

bool asset_character_set_position(asset_character* character, float x, float y, float lift_px) {
  ASSET_NOT_NULL(character);
  ASSET_FINITE(x, y, lift_px);
  character->character.position = {x, y};
  character->character.lift_px = lift_px;
  return true;
}

bool asset_character_set_radius(asset_character* character, float radius) {
  ASSET_NOT_NULL(character);
  ASSET_FINITE(radius);
  ASSET_NOT_NEGATIVE(radius);
  character->character.radius = radius;
  return true;
}

bool asset_character_set_scale(asset_character* character, float scale) {
  ASSET_NOT_NULL(character);
  ASSET_FINITE(scale);
  ASSET_NOT_NEGATIVE(scale);
  character->character.scale = scale;
  return true;
}

bool asset_character_set_color(asset_character* character, uint32_t color) {
  ASSET_NOT_NULL(character);
  character->character.color = color_of(color);
  return true;
}

bool asset_character_set_speed(asset_character* character, double factor) {
  ASSET_NOT_NULL(character);
  ASSET_FINITE(factor);
  ASSET_NOT_NEGATIVE(factor);
  character->character.set_speed(factor);
  return true;
}

bool asset_character_set_paused(asset_character* character, bool paused) {
  ASSET_NOT_NULL(character);
  character->character.set_paused(paused);
  return true;
}

int32_t asset_character_send(asset_character* character, const char* event, int32_t direction) {
  ASSET_NOT_NULL(character, event);
  ASSET_IN_RANGE(direction, ASSET_NO_DIRECTION, direction_count);
  return guarded([&]() -> Result<std::int32_t> {
    std::optional<Direction> towards;
    if (direction != ASSET_NO_DIRECTION) towards = static_cast<Direction>(direction);
    ASSET_CHECK(character->character.send(event, towards, signal_collector(*character)));
    return size_of(character->signals);
  });
}

int32_t asset_character_advance(asset_character* character, double seconds) {
  ASSET_NOT_NULL(character);
  ASSET_TIME_STEP(seconds);
  return guarded([&]() -> Result<std::int32_t> {
    character->character.advance(time_of(seconds), signal_collector(*character));
    return size_of(character->signals);
  });
}

const char* asset_character_signal(const asset_character* character, int32_t index) {
  ASSET_NOT_NULL(character);
  ASSET_INDEX(index, character->signals.size());
  return character->signals[index];
}

int32_t asset_character_is_set(const asset_character* character, const char* flag) {
  ASSET_NOT_NULL(character, flag);
  const Character& self = character->character;
  ASSET_REQUIRE(character, self.machine() != nullptr, "has no machine");
  return guarded([&]() -> Result<std::int32_t> {
    ASSET_TRY(const FlagId id, self.machine()->machine().find_flag(flag));
    return self.animator()->is_set(id) ? 1 : 0;
  });
}

int32_t asset_character_has_tag(const asset_character* character, const char* tag) {
  ASSET_NOT_NULL(character, tag);
  const Character& self = character->character;
  ASSET_REQUIRE(character, self.machine() != nullptr, "has no machine");
  return guarded([&]() -> Result<std::int32_t> {
    const Machine& machine = self.machine()->machine();
    ASSET_TRY(const TagId id, machine.find_tag(tag));
    return machine.has_tag(self.animator()->state(), id) ? 1 : 0;
  });
}

bool asset_character_play(asset_character* character, const char* clip) {
  ASSET_NOT_NULL(character, clip);
  character->signals.clear();  // The machine or the art that holds their names may go.
  return guarded([&] { return character->character.play(clip); });
}

bool asset_character_restart(asset_character* character) {
  ASSET_NOT_NULL(character);
  character->character.restart();
  return true;
}

bool asset_character_face(asset_character* character, int32_t facing) {
  ASSET_NOT_NULL(character);
  ASSET_INDEX(facing, direction_count);
  character->character.face(static_cast<Direction>(facing));
  return true;
}

bool asset_character_pose(const asset_character* character, asset_pose* out) {
  ASSET_NOT_NULL(character, out);
  const Character& self = character->character;
  const Atlas& atlas = self.atlas();
  const ClipPlayer& player = self.player();
  const Pose pose = player.pose(atlas);
  const Frame& frame = atlas.frame(pose.frame);
  *out = {.state = self.state().data(),
          .clip = atlas.clip(player.clip()).name.c_str(),
          .frame_name = frame.name.c_str(),
          .frame_id = static_cast<std::int32_t>(pose.frame),
          .frame_index = static_cast<std::int32_t>(player.frame_index(atlas)),
          .frame_count = static_cast<std::int32_t>(player.frame_count(atlas)),
          .facing = static_cast<std::int32_t>(player.facing()),
          .anchor = to_c(pose.anchor),
          .bounds = to_c(self.bounds()),
          .box_count = size_of(frame.boxes),
          .point_count = size_of(frame.points),
          .mirrored = pose.mirrored,
          .finished = player.finished()};
  return true;
}

const char* asset_character_box(const asset_character* character, int32_t index, asset_rect* out) {
  ASSET_NOT_NULL(character, out);
  const Character& self = character->character;
  const auto& boxes = shown_frame(self).boxes;
  ASSET_INDEX(index, boxes.size());
  const RectF box = self.player().pose(self.atlas()).place(boxes[index].box);
  const Vec2 corner = as_drawn(self, {box.x, box.y});
  *out = {corner.x, corner.y, box.width * self.scale, box.height * self.scale};
  return boxes[index].name.c_str();
}

const char* asset_character_point(const asset_character* character, int32_t index,
                                  asset_vec2* out) {
  ASSET_NOT_NULL(character, out);
  const Character& self = character->character;
  const auto& points = shown_frame(self).points;
  ASSET_INDEX(index, points.size());
  *out = to_c(as_drawn(self, self.player().pose(self.atlas()).place(points[index].point)));
  return points[index].name.c_str();
}

const char* asset_character_save(asset_character* character) {
  ASSET_NOT_NULL(character);
  return guarded([&]() -> Result<const char*> {
    character->saved = character->character.save();
    return character->saved.c_str();
  });
}

bool asset_character_restore(asset_character* character, const char* saved) {
  ASSET_NOT_NULL(character, saved);
  character->signals.clear();
  return guarded([&] { return character->character.restore(saved); });
}
