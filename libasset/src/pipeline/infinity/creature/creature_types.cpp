#include "pipeline/infinity/creature/creature_types.hpp"

namespace asset {
namespace {

constexpr CreatureAction action_table[] = {
    {"stand", "sd idle", "ready walk"},
    {"ready", "sc stance", "stand"},
    {"walk", "wk", "stand"},
    {"hit", "gh hurt damage", "ready"},
    {"die", "de death", "hit"},
    {"dead", "tw twitch", "die"},
    {"sleep", "sl", "die"},
    {"get_up", "gu", "die"},
    {"attack1", "a1 attack", "attack2 attack3 shoot ready"},
    {"attack2", "a2", "attack1"},
    {"attack3", "a3", "attack2"},
    {"shoot", "a4 attack4", "attack1"},
    {"attack5", "a5", "shoot"},
    {"conjure", "sp", "ready"},
    {"cast", "ca spell", "attack1"},
};

constexpr std::string_view moves = "walk ready stand hit die dead";
constexpr std::string_view attacks = "attack1 attack2 attack3 shoot attack5 conjure cast";

// Published creatures also have `die` in G13, and GemRB reads `shoot` from G24.
constexpr CreatureFile split_monster_files[] = {
    {"G1", moves, "ready"},
    {"G11", moves, "walk"},
    {"G12", moves, "stand"},
    {"G13", moves, "hit die"},
    {"G14", moves, "hit die dead"},
    {"G15", moves, "dead"},
    {"G2", attacks, "attack1"},
    {"G21", attacks, "attack2"},
    {"G22", attacks, "attack3"},
    {"G23", attacks, "shoot"},
    {"G24", attacks, "shoot attack5"},
    {"G25", attacks, "conjure"},
    {"G26", attacks, "cast"},
};
constexpr CreatureFile monster_files[] = {{"G1", "walk ready stand hit die dead sleep get_up"},
                                          {"G2", attacks}};
constexpr CreatureFile old_monster_files[] = {{"G1", moves}, {"G2", "attack1 attack3 cast"}};
constexpr CreatureFile icewind_files[] = {
    {"WK", "walk"},    {"SC", "ready"}, {"SD", "stand"},   {"GH", "hit"},     {"DE", "die"},
    {"TW", "dead"},    {"SL", "sleep"}, {"GU", "get_up"},  {"A1", "attack1"}, {"A2", "attack2"},
    {"A3", "attack3"}, {"A4", "shoot"}, {"SP", "conjure"}, {"CA", "cast"}};
constexpr CreatureFile large_files[] = {
    {"G1", "stand ready walk"}, {"G2", "attack1 attack2"}, {"G3", "attack3 hit die dead"}};
constexpr CreatureFile large16_files[] = {
    {"G1", "walk"}, {"G2", "stand ready hit die dead"}, {"G3", "attack1 attack2 attack3"}};
constexpr CreatureFile ambient_files[] = {{"G1", moves}};
constexpr CreatureFile ambient_static_files[] = {{"G1", "ready stand hit die dead"}};
constexpr CreatureFile town_static_files[] = {{"", "ready stand hit die dead"}};
constexpr CreatureFile flying_files[] = {{"", "stand walk"}};

constexpr CreatureType type_table[] = {
    {"monster", "7000", "[monster]\nsplit_bams=1\ncan_lie_down=1\npath_smooth=1", 9, 0,
     split_monster_files},
    {"monster_unsplit", "7000", "[monster]\nsplit_bams=0\ncan_lie_down=1\npath_smooth=1", 9, 0,
     monster_files},
    {"monster_old", "7000", "[monster_old]", 8, 5, old_monster_files},
    {"monster_icewind", "E000", "[monster_icewind]", 8, 5, icewind_files},
    {"monster_large", "9000", "[monster_large]", 8, 5, large_files},
    {"monster_large16", "A000", "[monster_large16]", 16, 10, large16_files},
    {"ambient", "C000", "[ambient]", 8, 5, ambient_files},
    {"ambient_static", "B000", "[ambient_static]", 8, 4, ambient_static_files},
    {"town_static", "4000", "[town_static]\ncan_lie_down=1", 16, 0, town_static_files},
    {"flying", "D000", "[flying]", 9, 0, flying_files},
};

}  // namespace

std::span<const CreatureAction> creature_actions() { return action_table; }
std::span<const CreatureType> creature_types() { return type_table; }

}  // namespace asset
