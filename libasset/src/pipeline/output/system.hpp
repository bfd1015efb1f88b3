#pragma once

// Every call that differs between operating systems. The runtime needs none.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <system_error>

namespace asset::system {

/// The cores that this process may run on.
[[nodiscard]] unsigned usable_cores();
[[nodiscard]] std::uint32_t process_id();
/// The width in characters of the terminal that stderr goes to, if it goes to one.
[[nodiscard]] std::optional<int> terminal_columns();

/// Fails with `errc::file_exists` rather than write through a file or a link that is there.
[[nodiscard]] std::error_code write_new_file(const std::filesystem::path& path,
                                             std::span<const std::byte> bytes);
/// Puts `from` in the place of `to` in one step.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& from,
                                           const std::filesystem::path& to);

/// Holds back Ctrl-C and requests to terminate while it lives, so that temporary files can be
/// removed; the last one to go delivers them. Make and destroy these on one thread.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  [[nodiscard]] static bool interrupted();
};

}  // namespace asset::system
