#include <algorithm>

#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/infinity/creature/make_creature.hpp"
#include "tisconv/commands.hpp"
#include "tisconv/options.hpp"
#include "tisconv/report.hpp"

namespace asset::tisconv {
namespace {

template <class Named>
std::vector<std::string_view> names_in(std::span<const Named> table) {
  std::vector<std::string_view> names;
  for (const Named& row : table) names.push_back(row.name);
  return names;
}

Result<ClipChoices> read_clip_choices(const cli::Arguments& arguments) {
  const std::vector<std::string_view> actions = names_in(creature_actions());
  ClipChoices choices;
  for (const std::string& text : arguments.all("--clip")) {
    const std::size_t sign = text.find('=');
    if (sign == std::string::npos) return unexpected_value("ACTION=CLIP", text);
    ASSET_TRY(const std::size_t action, parse_choice(text.substr(0, sign), actions));
    choices[actions[action]] = text.substr(sign + 1);
  }
  return choices;
}

Result<cli::Outcome> run_creature(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Conversion conversion, read_conversion(arguments));
  ASSET_TRY(const std::size_t row, arguments.choice("--type", names_in(creature_types()), 0));
  const CreatureType& type = creature_types()[row];
  const Result<ClipChoices> choices = read_clip_choices(arguments);
  if (!choices) return for_flag("--clip", choices.error());
  ASSET_TRY(const MadeCreature made,
            make_creature(arguments.path("ATLAS"), arguments.path("--output"), type, *choices,
                          conversion, job));
  cli::Outcome outcome{.summary = concat(to_utf8(made.ini), ": ", type.name, ", ",
                                         count_of(std::ssize(made.clips), "action"), " in ",
                                         count_of(std::ssize(made.files), "BAM file")),
                       .main_output = made.ini};
  std::vector<Json> files;
  for (const Converted& file : made.files) {
    const cli::Outcome one = outcome_of(file);
    outcome.summary_lines.push_back(one.summary);
    files.push_back(one.json);
  }
  JsonObject clips;
  for (const auto& [action, clip] : made.clips) clips.add(action, clip);
  outcome.json.add("output", to_utf8(made.ini)).add("type", type.name);
  outcome.json.add("clips", clips).add("files", Json::list(files));
  return outcome;
}

}  // namespace

cli::Command creature_command() {
  return {"creature",
          "Make the BAM files of a creature from an atlas, with each cycle where the game looks",
          {cli::built_file("ATLAS", "A NAME.atlas.json whose clips have directions")},
          with_flags(
              {{"-o,--output", "NAME", "The start of the files' names, as in mymod/MBUG", true},
               {"--type", "TYPE",
                "The animation type (default monster): " + join(names_in(creature_types()), ", ")},
               {"--clip", "ACTION=CLIP", "Use this clip for an action; may be repeated"},
               {"--fps", "N", "The rate at which the game plays it (default 15)"}},
              {"--target", "--quality", "--compress", "--palette-from"}),
          {"tisconv creature beetle.atlas.json -o mymod/MBUG --clip attack1=bite",
           "tisconv creature wolf.atlas.json -o mymod/MWOL --type monster_icewind --compress"},
          run_creature};
}

}  // namespace asset::tisconv
