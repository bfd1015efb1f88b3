#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "pipeline/base/system/folder_monitor.hpp"
#include "pipeline/base/system/system.hpp"

namespace asset::system {
namespace {

namespace fs = std::filesystem;

// SIGXFSZ is held so that a write past the file size limit fails like any other.
constexpr std::array held_signals{SIGINT, SIGTERM, SIGHUP, SIGXFSZ};
std::array<struct sigaction, held_signals.size()> previous_actions;
std::atomic<int> pending_signal = 0;
std::mutex guards_mutex;
int guard_count = 0;

void hold_signal(int number) {
  if (number == SIGXFSZ || pending_signal.exchange(number) != SIGINT || number != SIGINT) return;
  std::signal(number, SIG_DFL);
  std::raise(number);
}

std::error_code last_error() { return {errno, std::generic_category()}; }
std::error_code outcome_of(int result) { return result == 0 ? std::error_code() : last_error(); }

FileStatus status_from(int result, const struct stat& about) {
  if (result != 0) return {.failure = last_error()};
#ifdef __APPLE__
  const timespec written = about.st_mtimespec;
#else
  const timespec written = about.st_mtim;
#endif
  return {S_ISREG(about.st_mode)   ? FileKind::file
          : S_ISDIR(about.st_mode) ? FileKind::folder
                                   : FileKind::other,
          static_cast<std::uint64_t>(about.st_size),
          static_cast<std::uint64_t>(written.tv_sec) * 1'000'000'000 + written.tv_nsec,
          {static_cast<std::uint64_t>(about.st_dev), about.st_ino}};
}

template <class Byte, class Call>
std::error_code transfer_all(std::intptr_t file, std::span<Byte> bytes, Call call) {
  while (!bytes.empty()) {
    const ssize_t done = call(static_cast<int>(file), bytes.data(), bytes.size());
    if (done == 0) return std::make_error_code(std::errc::io_error);
    if (done < 0 && errno != EINTR) return last_error();
    bytes = bytes.subspan(std::max<ssize_t>(done, 0));
  }
  return {};
}

}  // namespace

unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

std::uint32_t process_id() { return static_cast<std::uint32_t>(getpid()); }

std::vector<std::string> command_line(std::span<const char* const> given) {
  return {given.begin(), given.end()};
}

bool print(Stream stream, std::string_view text) {
  std::FILE* file = stream == Stream::output ? stdout : stderr;
  return text.empty() ||
         (std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0);
}

std::optional<int> terminal_columns() {
  const char* kind = std::getenv("TERM");
  if (isatty(STDERR_FILENO) == 0 || (kind != nullptr && std::string_view(kind) == "dumb")) {
    return std::nullopt;
  }
  winsize window{};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col != 0;
  return known ? window.ws_col : 80;
}

FileStatus status(const fs::path& path) {
  struct stat about {};
  return status_from(stat(path.c_str(), &about), about);
}

fs::path absolute(const fs::path& path) {
  std::error_code no_working_folder;
  return fs::absolute(path, no_working_folder);
}

std::string fold_name(std::string_view name) { return std::string(name); }

std::error_code list_folder(const fs::path& folder, std::vector<FolderEntry>& entries) {
  const auto close_listing = [](DIR* listing) { closedir(listing); };
  const std::unique_ptr<DIR, decltype(close_listing)> listing(opendir(folder.c_str()));
  while (listing) {
    errno = 0;
    const dirent* entry = readdir(listing.get());
    if (entry == nullptr) break;
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    const bool has_known_type = entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN;
    entries.push_back({std::string(name),
                       has_known_type ? entry->d_type == DT_DIR
                                      : system::status(folder / name).kind == FileKind::folder});
  }
  return last_error();
}

std::error_code make_folder(const fs::path& path) { return outcome_of(mkdir(path.c_str(), 0777)); }
std::error_code remove_empty_folder(const fs::path& path) {
  return outcome_of(rmdir(path.c_str()));
}
std::error_code remove_file(const fs::path& path) { return outcome_of(unlink(path.c_str())); }

// In a sticky folder such as /tmp, only the owners of the file and the folder may replace it.
std::error_code check_replaceable(const fs::path& path) {
  struct stat file {};
  struct stat folder {};
  const uid_t user = geteuid();
  if (user == 0 || lstat(path.c_str(), &file) != 0 || file.st_uid == user ||
      stat((path.parent_path() / ".").c_str(), &folder) != 0)
    return {};
  if ((folder.st_mode & S_ISVTX) == 0 || folder.st_uid == user) return {};
  return std::make_error_code(std::errc::operation_not_permitted);
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
  return outcome_of(std::rename(from.c_str(), to.c_str()));
}

std::error_code flush(const fs::path& path) {
  File file;
  const std::error_code failure = file.open(path, File::Mode::read);
  return failure ? failure : file.flush();
}

// The kernel's own clock is coarser, and could make the file no newer than one just written.
std::error_code touch(const fs::path& path) {
  std::error_code failure;
  fs::last_write_time(path, fs::file_time_type::clock::now(), failure);
#ifdef __linux__
  // Until that clock has caught up, a file that is saved next would seem older than this one.
  const std::uint64_t touched_ns = system::status(path).written;
  for (int waited_ms = 0; waited_ms < 50; ++waited_ms) {
    timespec now{};
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    if (static_cast<std::uint64_t>(now.tv_sec) * 1'000'000'000 + now.tv_nsec > touched_ns) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
#endif
  return failure;
}

std::error_code File::open(const fs::path& path, Mode mode) {
  // A named pipe would block until someone writes to it.
  const int flags = mode == Mode::read     ? O_RDONLY | O_NONBLOCK
                    : mode == Mode::create ? O_WRONLY | O_CREAT | O_EXCL
                                           : O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW;
  const int file = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
  if (file < 0) return last_error();
  handle_ = file;
  if (mode != Mode::lock) return {};
  // A disk that has no locks goes unguarded. The last holder may have removed the file meanwhile.
  const bool is_held = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (!is_held && status().id == system::status(path).id) return {};
  close();
  return std::make_error_code(std::errc::device_or_resource_busy);
}

FileStatus File::status() const {
  struct stat about {};
  return status_from(fstat(static_cast<int>(handle_), &about), about);
}

std::error_code File::read(std::span<std::byte> bytes) const {
  return transfer_all(handle_, bytes, ::read);
}

std::error_code File::write(std::span<const std::byte> bytes) const {
  return transfer_all(handle_, bytes, ::write);
}

// EINVAL: this file system cannot flush, and nothing more can be done.
std::error_code File::flush() const {
  return fsync(static_cast<int>(handle_)) == 0 || errno == EINVAL ? std::error_code()
                                                                  : last_error();
}

std::error_code File::close() {
  if (!is_open()) return {};
  return outcome_of(::close(static_cast<int>(std::exchange(handle_, -1))));
}

InterruptGuard::InterruptGuard() {
  const std::lock_guard lock(guards_mutex);
  if (guard_count++ != 0) return;
  struct sigaction holding {};
  holding.sa_handler = hold_signal;
  holding.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < held_signals.size(); ++i) {
    sigaction(held_signals[i], nullptr, &previous_actions[i]);
    if (previous_actions[i].sa_handler != SIG_IGN) sigaction(held_signals[i], &holding, nullptr);
  }
}

InterruptGuard::~InterruptGuard() {
  const std::lock_guard lock(guards_mutex);
  if (--guard_count != 0) return;
  for (std::size_t i = 0; i < held_signals.size(); ++i) {
    sigaction(held_signals[i], &previous_actions[i], nullptr);
  }
  if (const int number = pending_signal.exchange(0); number != 0) std::raise(number);
}

bool InterruptGuard::interrupted() { return pending_signal != 0; }

void InterruptGuard::dismiss() { pending_signal = 0; }

#ifdef __linux__
FolderMonitor::~FolderMonitor() {
  if (event_queue_ >= 0) ::close(event_queue_);
}

void FolderMonitor::add(const fs::path& folder) {
  if (event_queue_ < 0) event_queue_ = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  const int handle =
      inotify_add_watch(event_queue_, folder.c_str(),
                        IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF);
  if (handle >= 0) folders_by_handle_[handle].push_back(folder);
}

std::vector<fs::path> FolderMonitor::take_notified() {
  constexpr int overflow = -1;
  std::set<std::intptr_t> handles;
  std::array<char, 1 << 16> events;  // NOLINT(*-member-init)
  const ssize_t length = ::read(event_queue_, events.data(), events.size());
  inotify_event event{};
  for (ssize_t at = 0; at < length; at += static_cast<ssize_t>(sizeof event + event.len)) {
    std::memcpy(&event, events.data() + at, sizeof event);
    handles.insert(event.wd);
  }
  std::vector<fs::path> notified;
  if (handles.empty()) return notified;
  for (const auto& [handle, folders] : folders_by_handle_) {
    if (handles.contains(handle) || handles.contains(overflow))
      notified.insert(notified.end(), folders.begin(), folders.end());
  }
  return notified;
}
#else
FolderMonitor::~FolderMonitor() = default;
void FolderMonitor::add(const fs::path&) {}
std::vector<fs::path> FolderMonitor::take_notified() { return {}; }
#endif

}  // namespace asset::system
