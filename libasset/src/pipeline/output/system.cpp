#include "pipeline/output/system.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string_view>
#include <thread>

namespace asset::system {
namespace {

// SIGXFSZ is held so that a write past the file size limit fails like any other.
constexpr std::array held_signals{SIGINT, SIGTERM, SIGHUP, SIGXFSZ};
std::array<struct sigaction, held_signals.size()> earlier_actions;
std::atomic<int> pending_signal = 0;
int living_guards = 0;

void hold_signal(int number) {
  if (number != SIGXFSZ) pending_signal = number;
}

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

std::uint32_t process_id() { return static_cast<std::uint32_t>(getpid()); }

std::optional<int> terminal_columns() {
  const char* kind = std::getenv("TERM");
  if (isatty(STDERR_FILENO) == 0 || (kind != nullptr && std::string_view(kind) == "dumb")) {
    return std::nullopt;
  }
  winsize window{};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col != 0;
  return known ? window.ws_col : 80;
}

std::error_code write_new_file(const std::filesystem::path& path,
                               std::span<const std::byte> bytes) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) return last_error();
  std::error_code failure;
  while (!bytes.empty() && !failure) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      failure = last_error();
    }
  }
  if (close(file) != 0 && !failure) failure = last_error();
  if (failure) unlink(path.c_str());
  return failure;
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code failure;
  std::filesystem::rename(from, to, failure);
  return failure;
}

InterruptGuard::InterruptGuard() {
  if (living_guards++ != 0) return;
  struct sigaction holding {};
  holding.sa_handler = hold_signal;
  holding.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < held_signals.size(); ++i) {
    sigaction(held_signals[i], nullptr, &earlier_actions[i]);
    if (earlier_actions[i].sa_handler != SIG_IGN) sigaction(held_signals[i], &holding, nullptr);
  }
}

InterruptGuard::~InterruptGuard() {
  if (--living_guards != 0) return;
  for (std::size_t i = 0; i < held_signals.size(); ++i) {
    sigaction(held_signals[i], &earlier_actions[i], nullptr);
  }
  if (const int number = pending_signal.exchange(0); number != 0) std::raise(number);
}

bool InterruptGuard::interrupted() { return pending_signal != 0; }

}  // namespace asset::system
