#include <asset/anim/codes.hpp>

#include "anim/machine_binding.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "sprite/atlas_storage.hpp"

namespace asset {
namespace {

std::span<const PackedMachine> machines_of(const Atlas& atlas) {
  if (atlas.clips().empty()) return {};  // A default-constructed atlas has no storage.
  return AtlasStorage::of(atlas).manifest.machines;
}

// Null unless all that match are the same entry.
template <class Matches>
const PackedMachine* only_match(const Atlas& atlas, Matches matches) {
  const PackedMachine* found = nullptr;
  for (const PackedMachine& packed : machines_of(atlas)) {
    if (!matches(packed)) continue;
    if (found != nullptr &&
        (found->file != packed.file || found->clip_prefix != packed.clip_prefix))
      return nullptr;
    found = &packed;
  }
  return found;
}

}  // namespace

std::string machine_name_of(const std::filesystem::path& file) {
  const std::filesystem::path stem = file.stem();
  return to_utf8(stem.extension() == ".machine" ? stem.stem() : stem);
}

std::string_view packed_clip_prefix(const MachineDefinition& machine, const Atlas& atlas) {
  const std::filesystem::path file = path_from_utf8(machine.file);
  const PackedMachine* found = only_match(atlas, [&](const PackedMachine& packed) {
    return packed.name == machine_name_of(file) || packed.file == to_utf8(file.filename());
  });
  return found != nullptr ? std::string_view(found->clip_prefix) : "";
}

Result<BoundMachine> load_packed_machine(const Atlas& atlas, const std::filesystem::path& manifest,
                                         std::string_view name, FileReader* files) {
  const auto full_name = [](const PackedMachine& packed) {
    return packed.clip_prefix + packed.name;
  };
  const PackedMachine* found =
      only_match(atlas, [&](const PackedMachine& packed) { return full_name(packed) == name; });
  if (found == nullptr)
    found = only_match(
        atlas, [&](const PackedMachine& packed) { return name.empty() || packed.name == name; });
  if (found == nullptr) {
    std::string listed;
    for (const PackedMachine& packed : machines_of(atlas))
      listed += concat(listed.empty() ? "" : ", ", in_quotes(full_name(packed)));
    if (listed.empty())
      return Error(codes::machine_not_packed, {to_utf8(manifest)}, "the atlas lists no machine");
    return Error(codes::machine_not_packed, {to_utf8(manifest)},
                 name.empty() ? "the atlas lists several machines"
                              : concat("the name ", in_quotes(name), " does not pick one machine"),
                 "ask for one of " + listed);
  }
  ASSET_TRY(Machine machine,
            load_machine(manifest.parent_path() / path_from_utf8(found->file), files));
  return BoundMachine::bind(std::move(machine), atlas, found->clip_prefix);
}

}  // namespace asset
