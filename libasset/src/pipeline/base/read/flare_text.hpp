#pragma once

// The text that the Flare engine keeps maps, tilesets and animations in.

#include <asset/core/result.hpp>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/base/job/job.hpp"

namespace asset {

struct FlareEntry {
  std::string key;
  std::string value;
  Place place;
  /// The lines without a `=` that follow it, as the rows of a layer follow `data=`.
  std::vector<std::pair<std::uint32_t, std::string>> rows{};
};

struct FlareSection {
  std::string name;  ///< Empty for what stands before the first `[name]`.
  Place place;
  std::vector<FlareEntry> entries{};

  /// The last of that key, or null.
  [[nodiscard]] const FlareEntry* find(std::string_view key) const;
  /// Its value, or empty.
  [[nodiscard]] std::string_view value(std::string_view key) const;
};

/// The mods that one file draws on: its own, those that it requires, and `default`.
class FlareMods {
 public:
  FlareMods(const std::filesystem::path& file, InputFiles& files);

  /// A path from a mod's root, in the highest mod that has it.
  [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view name) const;
  /// The same, or an error at `named_at` that lists the mods.
  [[nodiscard]] Result<std::filesystem::path> require(std::string_view name,
                                                      const Place& named_at) const;
  /// The sections of a file, with `APPEND` and `INCLUDE` followed. The first has no name.
  [[nodiscard]] Result<std::vector<FlareSection>> read(const std::filesystem::path& file) const;

 private:
  void add_with_requirements(const std::filesystem::path& root);
  [[nodiscard]] std::optional<std::filesystem::path> find_below(
      const std::filesystem::path& file) const;
  [[nodiscard]] Result<void> read_into(std::vector<FlareSection>& sections,
                                       const std::filesystem::path& file,
                                       std::vector<std::filesystem::path>& open,
                                       std::int32_t& files_left) const;

  InputFiles& files_;
  std::vector<std::filesystem::path> roots_;  // The lowest first.
};

/// Split at `,` and `;` and trimmed. A separator may trail.
[[nodiscard]] std::vector<std::string_view> flare_values(std::string_view text);
/// Exactly `count` whole numbers; `form` names them for the error, as in `x,y,w,h`.
[[nodiscard]] Result<std::vector<std::int32_t>> flare_integers(const FlareEntry& entry,
                                                               std::size_t count,
                                                               std::string_view form);
/// `66ms`, `2s`, or a number of milliseconds.
[[nodiscard]] std::optional<std::int64_t> flare_duration_us(std::string_view text);
/// `key should be <wanted>, but is "<value>"`.
[[nodiscard]] Error flare_value_error(const FlareEntry& entry, std::string_view wanted);

}  // namespace asset
