// A C++ header of ids. It depends on names alone, so repainting a sprite recompiles nothing.

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/sprites/export/cpp_identifier.hpp"
#include "pipeline/sprites/export/spellings.hpp"

namespace asset {
namespace {

// 64-bit FNV-1a of each name and a byte that UTF-8 never has. `names_hash` below is the same.
constexpr std::string_view header_hash_function = R"(namespace detail {
inline const ::std::string& name_of(const ::std::string& name) noexcept { return name; }
template <class Named>
const ::std::string& name_of(const Named& item) noexcept { return item.name; }

template <class List>
::std::uint64_t hash(const List& list) noexcept {
  ::std::uint64_t sum = 0xcbf29ce484222325U;
  for (const auto& item : list) {
    for (const char letter : detail::name_of(item))
      sum = (sum ^ static_cast<unsigned char>(letter)) * 0x100000001b3U;
    sum = (sum ^ 0xffU) * 0x100000001b3U;
  }
  return sum;
}
}  // namespace detail
)";

std::uint64_t names_hash(std::span<const std::string> names) {
  constexpr std::uint64_t prime = 0x100000001b3U;
  std::uint64_t sum = 0xcbf29ce484222325U;
  for (const std::string& name : names) {
    for (const char letter : name) sum = (sum ^ static_cast<unsigned char>(letter)) * prime;
    sum = (sum ^ 0xffU) * prime;
  }
  return sum;
}

struct IdList {
  std::string_view accessor;  // Also the name of its namespace.
  std::string_view type;
  std::span<const std::string> names;
};

// The lists of one atlas or machine, and the function that checks a loaded one against them.
std::string id_lists(std::string_view owner, std::initializer_list<IdList> lists,
                     const ExportSource& source, LogSink& log) {
  std::string text, conditions;
  for (const auto& [accessor, type, names] : lists) {
    Spellings identifiers("the C++ identifier", source, log);
    text += concat("\nnamespace ", accessor, " {\n");
    for (std::size_t id = 0; id < names.size(); ++id) {
      text += concat("inline constexpr ::asset::", type, ' ',
                     identifiers.claim(cpp_identifier(names[id]), names[id]), '{', id, "};\n");
    }
    text += concat("}  // namespace ", accessor, '\n');
    conditions +=
        fmt::format("{}detail::hash(loaded.{}()) == {:#018x}U",
                    conditions.empty() ? "" : " &&\n         ", accessor, names_hash(names));
  }
  return concat(text, "\n/// Whether the ids above are those of `loaded`. Ask after loading it.\n",
                "[[nodiscard]] inline bool matches(const ::asset::", owner,
                "& loaded) noexcept {\n  return ", conditions, ";\n}\n");
}

template <class Named>
std::vector<std::string> names_in(const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

std::string machine_ids(const ExportSource& source, LogSink& log) {
  std::string text;
  Spellings namespaces("the C++ namespace", source, log);
  for (const NamedMachine& named : source.machines) {
    const Machine& machine = named.machine;
    std::string word = cpp_identifier(named.name);
    for (const std::string_view taken : {"frames", "clips", "fonts", "matches", "detail"}) {
      if (word == taken) word += '_';
    }
    text += concat("\nnamespace ", namespaces.claim(word, named.name), " {\n",
                   id_lists("Machine",
                            {{"states", "StateId", machine.states()},
                             {"events", "EventId", machine.events()},
                             {"signals", "SignalId", machine.signals()},
                             {"flags", "FlagId", machine.flags()},
                             {"tags", "TagId", machine.tags()}},
                            source, log),
                   "\n}  // namespace ", word, '\n');
  }
  return text;
}

}  // namespace

ExportedFiles export_cpp(const ExportSource& source, Job& job) {
  const Manifest& atlas = source.atlas;
  const std::string word = cpp_identifier(source.name + "_ids");
  std::string text = concat(
      "// Written by atlaspack.\n// clang-format off\n#pragma once\n\n",
      source.machines.empty() ? "" : "#include <asset/anim/machine.hpp>\n",
      "#include <asset/sprite/atlas.hpp>\n#include <cstdint>\n#include <string>\n\nnamespace ",
      word, " {\n\n", header_hash_function,
      id_lists("Atlas",
               {{"frames", "FrameId", names_in(atlas.frames)},
                {"clips", "ClipId", names_in(atlas.clips)},
                {"fonts", "FontId", names_in(atlas.fonts)}},
               source, job.log));
  text += concat(machine_ids(source, job.log), "\n}  // namespace ", word, '\n');
  // Without a byte-order mark, MSVC reads a source in the system's code page.
  const bool is_ascii =
      std::all_of(text.begin(), text.end(), [](char letter) { return (letter & 0x80) == 0; });
  return {{source.stem + ".ids.hpp", is_ascii ? text : "\xEF\xBB\xBF" + text}};
}

}  // namespace asset
