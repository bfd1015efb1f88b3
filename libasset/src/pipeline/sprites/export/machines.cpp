// The recipe's machines, copied beside the manifest so that a game finds them.

#include <set>

#include "core/text.hpp"
#include "pipeline/sprites/export/export_source.hpp"

namespace asset {

ExportedFiles pack_machines(std::span<const NamedMachine> machines, std::string_view name,
                            Manifest& atlas) {
  ExportedFiles files;
  std::set<std::string> taken;
  for (const NamedMachine& machine : machines) {
    // Machines from different folders may have the same name.
    std::string stem = machine.name;
    for (int number = 2; !taken.insert(lower_ascii(stem)).second; ++number)
      stem = concat(machine.name, '-', number);
    // The copy must not depend on how an editor or Git saved the source.
    std::string text = decode_text(machine.text);
    if (text.find('\n') != std::string::npos) std::erase(text, '\r');
    files.push_back({concat(name, '.', stem, ".machine.json"), std::move(text)});
    for (const std::string& prefix : machine.clip_prefixes)
      atlas.machines.push_back({machine.name, prefix, files.back().name});
  }
  return files;
}

}  // namespace asset
