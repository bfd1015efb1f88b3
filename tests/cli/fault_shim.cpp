// Preloaded into a tool, this counts the calls that change the disk. ASSET_FAULT="N SIGNAL" raises
// the signal before the Nth; signal 0 fills the disk from there on, and -1 refuses that call
// alone. ASSET_TRACE prints the calls that rename, remove and flush.

#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace {

// Whether this call fails.
bool meets_fault() {
  static std::atomic<long> calls = 0;
  char* rest = std::getenv("ASSET_FAULT");
  if (rest == nullptr) return false;
  const long at = std::strtol(rest, &rest, 10), signal = std::strtol(rest, nullptr, 10);
  const long call = ++calls;
  if (call == at) {
    std::fputs("fault injected\n", stderr);
    if (signal > 0) std::raise(static_cast<int>(signal));
  }
  errno = signal < 0 ? EPERM : ENOSPC;
  return signal < 0 ? call == at : signal == 0 && call >= at;
}

void trace(const char* call) {
  if (std::getenv("ASSET_TRACE") != nullptr) std::fprintf(stderr, "%s\n", call);
}

template <class Function>
Function* real(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

bool is_regular(int file) {
  struct stat about {};
  return file > STDERR_FILENO && fstat(file, &about) == 0 && S_ISREG(about.st_mode);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

int open(const char* path, int flags, ...) {
  if ((flags & O_CREAT) == 0) return real(open, "open")(path, flags);
  std::va_list rest;
  va_start(rest, flags);
  const mode_t mode = va_arg(rest, mode_t);
  va_end(rest);
  return meets_fault() ? -1 : real(open, "open")(path, flags, mode);
}

ssize_t write(int file, const void* bytes, size_t count) {
  return is_regular(file) && meets_fault() ? -1 : real(write, "write")(file, bytes, count);
}

int mkdir(const char* path, mode_t mode) noexcept {
  return meets_fault() ? -1 : real(mkdir, "mkdir")(path, mode);
}

int rename(const char* from, const char* to) noexcept {
  trace("rename");
  return meets_fault() ? -1 : real(rename, "rename")(from, to);
}

int fsync(int file) {
  trace("fsync");
  return meets_fault() ? -1 : real(fsync, "fsync")(file);
}

int unlink(const char* path) noexcept {
  trace("unlink");
  meets_fault();
  return real(unlink, "unlink")(path);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
