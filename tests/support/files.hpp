#pragma once

#include <asset/core/file_reader.hpp>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace asset::test {

/// A new folder that is removed with all in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const;
  void write(std::string_view name, std::span<const std::byte> bytes) const;
  void write(std::string_view name, std::string_view text) const;

 private:
  std::filesystem::path path_;
};

/// Serves files from memory, as a game's archive would.
class MemoryFiles final : public FileReader {
 public:
  [[nodiscard]] Result<Bytes> read(const std::filesystem::path& path) override;
  void put(const std::string& name, std::span<const std::byte> bytes);

 private:
  std::map<std::string, Bytes> files_;
};

/// A path below the project's `fixtures`.
[[nodiscard]] std::filesystem::path fixture(std::string_view name);

}  // namespace asset::test
