#include "pipeline/infinity/archive/game_folder.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/file_log.hpp"
#include "core/try.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/archive/codes.hpp"

namespace asset {

namespace fs = std::filesystem;

Result<GameFolder> GameFolder::open(const fs::path& path, Job& job) {
  GameFolder game(job);
  const auto key_path = is_folder(path) ? game.finder_.find(path, "chitin.key") : path;
  if (!key_path) {
    return Error(codes::file_missing, {to_utf8(path)}, "there is no chitin.key in this folder",
                 "name the folder that the game is installed in");
  }
  game.key_path_ = *key_path;
  ASSET_TRY(KeyFile key, parse_file(job.inputs, *key_path, parse_key));
  game.archives_ = std::move(key.archives);
  for (const auto& [resref, type, locator] : key.resources) {
    if (extension_of_resource(type).empty()) continue;
    const std::string name = concat(upper_ascii(resref), '.', extension_of_resource(type));
    const bool is_listed = locator.archive() < game.archives_.size();
    game.resources_[name] = {
        name, is_listed ? game.archives_[locator.archive()] : "no archive", {}, type, locator};
  }
  const auto loose = game.finder_.find(key_path->parent_path(), "override");
  std::vector<std::string> names = loose ? job.inputs.list(*loose) : std::vector<std::string>();
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) {
    const std::size_t dot = name.rfind('.');
    if (name.starts_with('.') || dot == std::string::npos ||
        !is_resource_extension(name.substr(dot + 1)))
      continue;
    game.resources_[upper_ascii(name)] = {upper_ascii(name), "override",
                                          *loose / path_from_utf8(name)};
  }
  return game;
}

const GameResource* GameFolder::find(std::string_view name) const {
  const auto found = resources_.find(upper_ascii(name));
  return found != resources_.end() ? &found->second : nullptr;
}

std::optional<fs::path> GameFolder::find_below(std::span<const std::string_view> parts) {
  std::optional<fs::path> path = key_path_.parent_path();
  for (const std::string_view part : parts) {
    if (path && !part.empty() && part != ".") path = finder_.find(*path, part);
  }
  return path;
}

Result<fs::path> GameFolder::find_archive(std::uint32_t index) {
  const Place place{to_utf8(key_path_)};
  if (index >= archives_.size()) {
    return Error(codes::infinity_damaged, place,
                 concat("it names archive ", index, ", but lists ",
                        count_of(std::ssize(archives_), "archive")));
  }
  std::string name = archives_[index];
  std::replace(name.begin(), name.end(), '\\', '/');
  // A leading slash stands for the game's folder.
  name.erase(0, name.find_first_not_of('/'));
  if (!stays_in_folder(name) || !is_utf8(name) || name.find(':') != std::string::npos) {
    return Error(
        codes::unsafe_path, place,
        concat("the archive ", in_quotes(archives_[index]), " is not in the game's folder"));
  }
  // A full installation of a classic game has a folder for each disc, where `.cbf` stands for
  // `.bif`.
  for (const char* root : {"", "cache", "CD1", "CD2", "CD3", "CD4", "CD5", "CD6"}) {
    for (const std::string& spelling : {name, name.substr(0, name.rfind('.')) + ".cbf"}) {
      if (auto path = find_below(split(concat(root, '/', spelling), '/'))) return *std::move(path);
    }
  }
  return Error(codes::archive_missing, place, concat("the archive ", name, " is missing"));
}

Result<Bif> GameFolder::open_archive(std::uint32_t index) {
  ASSET_TRY(open_path_, find_archive(index));
  ASSET_TRY(Bytes bytes, finder_.files().read(open_path_));
  return Bif::parse(std::move(bytes));
}

Result<Bytes> GameFolder::read(const GameResource& resource, LogSink& log) {
  FileLog named(&log, resource.name);
  if (!resource.loose_file.empty()) {
    ASSET_TRY(Bytes bytes, finder_.files().read(resource.loose_file));
    if (!resource.name.ends_with(".TIS")) return bytes;
    Result<Bytes> tis = with_tis_header(std::move(bytes), named);
    if (!tis) return tis.error().in_file(to_utf8(resource.loose_file));
    return tis;
  }
  if (open_index_ != resource.locator.archive()) {
    open_ = Bif();  // Two archives need not be in memory at once.
    open_index_ = resource.locator.archive();
    open_ = open_archive(*open_index_);
  }
  Result<Bytes> file =
      open_ ? open_->extract(resource.type, resource.locator, named) : Result<Bytes>(open_.error());
  if (!file) return file.error().in_file(to_utf8(open_path_));
  return file;
}

}  // namespace asset
