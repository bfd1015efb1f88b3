#pragma once

#include <asset/core/result.hpp>
#include <cstddef>
#include <filesystem>
#include <vector>

namespace asset {

using Bytes = std::vector<std::byte>;

/// Every loader reads through one of these, so a game can serve files from its own archives.
class FileReader {
 public:
  virtual ~FileReader() = default;
  /// The whole file. Fails with `codes::file_missing` when there is none.
  [[nodiscard]] virtual Result<Bytes> read(const std::filesystem::path& path) = 0;
  /// The names of the files in `folder`, as UTF-8. Only needed to find files whose names are spelt
  /// in another letter case.
  [[nodiscard]] virtual std::vector<std::string> list(const std::filesystem::path& /*folder*/) {
    return {};
  }
};

/// Reads from the file system. Has no state, so threads may share one.
class DiskFileReader final : public FileReader {
 public:
  [[nodiscard]] Result<Bytes> read(const std::filesystem::path& path) override;
  [[nodiscard]] std::vector<std::string> list(const std::filesystem::path& folder) override;
};

}  // namespace asset
