// The header that `--export cpp` writes for the hero, held against the runtime.

#include "hero.ids.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace asset::test {
namespace {

std::string with_renamed(const std::filesystem::path& file, std::string_view from,
                         std::string_view to) {
  std::string text(as_text(value_of(DiskFileReader().read(file))));
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

TEST_CASE("the header's ids are those that the runtime finds by name") {
  const Atlas atlas = value_of(load_atlas(HERO_ATLAS)).atlas;
  CHECK(hero_ids::matches(atlas));
  CHECK(hero_ids::frames::walk_3 == value_of(atlas.find_frame("walk/3")));
  CHECK(hero_ids::clips::melee == value_of(atlas.find_clip("melee")));

  namespace player = hero_ids::player;
  const Machine machine = value_of(load_machine(fixture("hero/player.machine.json")));
  CHECK(player::matches(machine));
  CHECK(player::states::jump_rise == value_of(machine.find_state("jump_rise")));
  CHECK(player::events::walkStop == value_of(machine.find_event("walkStop")));
  CHECK(player::signals::footstep == value_of(machine.find_signal("footstep")));
  CHECK(player::flags::onRope == value_of(machine.find_flag("onRope")));
  CHECK(player::tags::pastime == value_of(machine.find_tag("pastime")));
}

TEST_CASE("the header does not match files in which one name has changed") {
  for (const std::string_view name : {"\"walk/3\"", "\"melee\""}) {
    const std::string manifest = with_renamed(HERO_ATLAS, name, "\"other\"");
    CHECK_FALSE(hero_ids::matches(value_of(parse_atlas(bytes_of(manifest)))));
  }
  for (const std::string_view name : {"jump_rise", "walkStop", "footstep", "onRope", "pastime"}) {
    const std::string text = with_renamed(fixture("hero/player.machine.json"), name, "other");
    CHECK_FALSE(hero_ids::player::matches(value_of(parse_machine(bytes_of(text)))));
  }
}

}  // namespace
}  // namespace asset::test
