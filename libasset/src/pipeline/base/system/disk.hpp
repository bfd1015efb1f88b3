#pragma once

#include <asset/core/file_reader.hpp>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "pipeline/base/system/system.hpp"

namespace asset {

/// The tools' `DiskFileReader`. Inputs are read through the job instead, which remembers them.
class Disk final : public FileReader {
 public:
  [[nodiscard]] Result<Bytes> read(const std::filesystem::path& path) override;
  [[nodiscard]] std::vector<std::string> list(const std::filesystem::path& folder) override;
};

[[nodiscard]] bool is_there(const std::filesystem::path& path);
[[nodiscard]] bool is_folder(const std::filesystem::path& path);
/// `path` as the disk spells it, if it is there in any case of its ASCII letters.
[[nodiscard]] std::optional<std::filesystem::path> find_in_any_case(
    const std::filesystem::path& path);
/// False when either is missing.
[[nodiscard]] bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Whether the file exists and has exactly these bytes.
[[nodiscard]] bool holds_already(const std::filesystem::path& path,
                                 std::span<const std::byte> bytes);
/// The first `count` bytes, or all of a shorter file; empty when it cannot be read.
[[nodiscard]] std::string head_of(const std::filesystem::path& path, std::size_t count);
/// Absolute and normal, with no separator at its end. Links are not followed.
[[nodiscard]] std::filesystem::path whole_path(const std::filesystem::path& path);

/// The path of `inner` from `folder`, with `/`; empty when it is not below it. Only the names are
/// compared.
[[nodiscard]] std::string relative_below(const std::filesystem::path& folder,
                                         const std::filesystem::path& inner);

/// Normal, unless it has `..`, which after a link would then lead elsewhere.
[[nodiscard]] std::filesystem::path simple_path(const std::filesystem::path& path);

/// Makes `folder` and what is missing above it.
[[nodiscard]] Result<void> make_folders(const std::filesystem::path& folder);
/// `cannot <action>: <cause>`.
[[nodiscard]] Error write_refusal(const std::filesystem::path& path, std::string_view action,
                                  const std::error_code& cause);

}  // namespace asset
