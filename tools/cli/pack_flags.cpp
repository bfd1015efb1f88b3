#include "cli/pack_flags.hpp"

namespace asset::cli {

Flag flag_of(const Setting& setting) {
  return {.names = std::string(setting.flag),
          .value_name = std::string(setting.value_name),
          .help = std::string(setting.help),
          .value_optional = setting.value_name.starts_with('[')};
}

std::vector<FlagValue> given_settings(const Arguments& arguments) {
  std::vector<FlagValue> values;
  for (const Setting& setting : pack_settings()) {
    const std::span<const std::string> texts = arguments.all(setting.flag);
    if (setting.key == "export" && texts.size() > 1) {
      values.push_back(
          {&setting, join(std::vector<std::string_view>(texts.begin(), texts.end()), ",")});
      continue;
    }
    for (const std::string& text : texts) {
      values.push_back(
          {&setting, setting.value_name.empty() ? std::string(setting.switch_text()) : text});
    }
  }
  return values;
}

}  // namespace asset::cli
