#pragma once

#include <filesystem>
#include <map>

#include "core/file_finder.hpp"
#include "pipeline/base/job/job.hpp"
#include "pipeline/infinity/archive/bif.hpp"

namespace asset {

struct GameResource {
  std::string name;  ///< With its extension, in upper case.
  /// The archive as the KEY spells it, or `override`.
  std::string source;
  std::filesystem::path loose_file{};  ///< Empty for one in an archive.
  std::uint16_t type = 0;
  Locator locator{};
};

/// The graphics of an installed game: those that its KEY lists, and those in `override`, which take
/// priority.
class GameFolder {
 public:
  /// `path` is the folder, or its KEY.
  [[nodiscard]] static Result<GameFolder> open(const std::filesystem::path& path, Job& job);

  /// By name.
  [[nodiscard]] const std::map<std::string, GameResource>& resources() const { return resources_; }
  /// Ignores letter case. Returns null when there is none.
  [[nodiscard]] const GameResource* find(std::string_view name) const;

  /// Never reads outside the game's folder. The last archive stays in memory, so read the resources
  /// of one archive together.
  [[nodiscard]] Result<Bytes> read(const GameResource& resource, LogSink& log);

 private:
  explicit GameFolder(Job& job) : finder_(&job.inputs) {}
  [[nodiscard]] std::optional<std::filesystem::path> find_below(
      std::span<const std::string_view> parts);
  [[nodiscard]] Result<std::filesystem::path> find_archive(std::uint32_t index);
  [[nodiscard]] Result<Bif> open_archive(std::uint32_t index);

  FileFinder finder_;
  std::filesystem::path key_path_;
  std::vector<std::string> archives_;
  std::map<std::string, GameResource> resources_;
  std::optional<std::uint32_t> open_index_;
  std::filesystem::path open_path_;
  Result<Bif> open_ = Bif();
};

}  // namespace asset
