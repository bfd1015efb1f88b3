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
};

/// Reads from the file system. Has no state, so threads may share one.
class DiskFileReader final : public FileReader {
 public:
  [[nodiscard]] Result<Bytes> read(const std::filesystem::path& path) override;
};

}  // namespace asset
