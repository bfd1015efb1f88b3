#pragma once

// Every call that differs between operating systems; `system_posix.cpp` and `system_windows.cpp`
// each have all of them. The tools reach the disk through these alone, since `std::filesystem`
// knows neither Windows' long paths nor, under MinGW, its network paths. The runtime needs none.

#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace asset::system {

/// Windows has its own rules for the names of files, and its shells expand no wildcard.
inline constexpr bool is_windows = std::filesystem::path::preferred_separator == '\\';

/// The cores that this process may run on.
[[nodiscard]] unsigned usable_cores();
[[nodiscard]] std::uint32_t process_id();
/// The arguments of `main` as UTF-8.
[[nodiscard]] std::vector<std::string> command_line(std::span<const char* const> given);

enum class Stream : std::uint8_t { output, errors };
/// A console gets the characters of this UTF-8, and a file or a pipe its very bytes.
bool print(Stream stream, std::string_view text);
/// The width in characters of the terminal that stderr goes to, if it goes to one.
[[nodiscard]] std::optional<int> terminal_columns();

enum class FileKind : std::uint8_t { none, file, folder, other };

/// Equal for all names of one file.
struct FileId {
  std::uint64_t device = 0;
  std::uint64_t index = 0;
  friend auto operator<=>(const FileId&, const FileId&) = default;  // NOLINT(*-use-nullptr)
};

struct FileStatus {
  FileKind kind = FileKind::none;
  std::uint64_t size = 0;
  std::uint64_t written = 0;  ///< A time in the system's units, only for detecting changes.
  FileId id;
  std::error_code failure;  ///< Why the kind is `none`.
  friend bool operator==(const FileStatus&, const FileStatus&) = default;
};

struct FolderEntry {
  std::string name;
  bool is_folder = false;  ///< Or a link to one.
};

/// Follows links.
[[nodiscard]] FileStatus status(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path absolute(const std::filesystem::path& path);
/// Returns equal strings for names that this system's disks usually treat as the same.
[[nodiscard]] std::string fold_name(std::string_view name);
/// In any order, without `.` and `..`.
[[nodiscard]] std::error_code list_folder(const std::filesystem::path& folder,
                                          std::vector<FolderEntry>& entries);

/// Makes one level. Fails with `errc::file_exists` when anything has this name.
[[nodiscard]] std::error_code make_folder(const std::filesystem::path& path);
/// Removes neither a folder that holds something nor a link.
std::error_code remove_empty_folder(const std::filesystem::path& path);
std::error_code remove_file(const std::filesystem::path& path);
/// Predicts, where possible, why `replace_file` would fail to replace `path`.
[[nodiscard]] std::error_code check_replaceable(const std::filesystem::path& path);
/// Puts `from` in the place of `to` in one step.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& from,
                                           const std::filesystem::path& to);
/// Waits until a file's bytes, or a folder's list of names, are on the disk.
[[nodiscard]] std::error_code flush(const std::filesystem::path& path);
/// Sets the time of the last change to now.
[[nodiscard]] std::error_code touch(const std::filesystem::path& path);

/// An open file. `open` may be called again after a failure.
class File {
 public:
  enum class Mode : std::uint8_t {
    read,
    /// Fails with `errc::file_exists` rather than write through a file or a link that is there.
    create,
    /// To read and append, made if missing. Fails with `errc::device_or_resource_busy` while
    /// another has it open so. The system lets go of it when a process is killed.
    lock
  };

  File() = default;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() { close(); }

  [[nodiscard]] std::error_code open(const std::filesystem::path& path, Mode mode);
  [[nodiscard]] bool is_open() const { return handle_ != -1; }
  [[nodiscard]] FileStatus status() const;
  /// Fills all of `bytes`, or fails.
  [[nodiscard]] std::error_code read(std::span<std::byte> bytes) const;
  [[nodiscard]] std::error_code write(std::span<const std::byte> bytes) const;
  [[nodiscard]] std::error_code flush() const;
  /// A network drive may report a failed write only here.
  std::error_code close();

 private:
  std::intptr_t handle_ = -1;
};

/// Holds back the first Ctrl-C or request to terminate while it lives, so that temporary files can
/// be removed; the last one to go delivers it.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  [[nodiscard]] static bool interrupted();
  /// Drops a held signal, for work that is complete and must not be taken for interrupted.
  static void dismiss();
};

}  // namespace asset::system
