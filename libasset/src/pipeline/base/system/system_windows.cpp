#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// These need the above.
#include <shellapi.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <thread>
#include <utility>

#include "pipeline/base/system/folder_monitor.hpp"
#include "pipeline/base/system/system.hpp"

namespace asset::system {
namespace {

namespace fs = std::filesystem;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::atomic<int> guard_count = 0;
std::atomic<bool> pending_interrupt = false;

BOOL WINAPI hold_interrupt(DWORD event) {
  if (guard_count == 0 || pending_interrupt.exchange(true)) return FALSE;
  // When the console closes, the process ends as soon as this returns, or after five seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

std::wstring widen(std::string_view text) {
  const int bytes = static_cast<int>(text.size());
  std::wstring wide(text.size(), 0);
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), bytes, wide.data(), bytes));
  return wide;
}

std::string narrow(std::wstring_view wide) {
  const int units = static_cast<int>(wide.size());
  std::string text(3 * wide.size(), 0);
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), units, text.data(), 3 * units, nullptr,
                                  nullptr));
  return text;
}

// The standard one words its messages in the ANSI code page.
class WindowsCategory final : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "windows"; }

  [[nodiscard]] std::string message(int code) const override {
    if (code == ERROR_SHARING_VIOLATION || code == ERROR_USER_MAPPED_FILE)
      return "another program has it open";
    if (code == ERROR_FILE_READ_ONLY) return "it is read-only";
    std::wstring text(512, 0);
    text.resize(FormatMessageW(
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
        nullptr, code, 0, text.data(), static_cast<DWORD>(text.size()), nullptr));
    text.erase(text.find_last_not_of(L". ") + 1);
    return text.empty() ? "error " + std::to_string(code) : narrow(text);
  }

  [[nodiscard]] std::error_condition default_error_condition(int code) const noexcept override {
    switch (code) {
      case ERROR_FILE_NOT_FOUND:
      case ERROR_PATH_NOT_FOUND:
      case ERROR_INVALID_DRIVE:
      case ERROR_INVALID_NAME:
      case ERROR_BAD_PATHNAME:
      case ERROR_BAD_NETPATH:
      case ERROR_BAD_NET_NAME: return std::errc::no_such_file_or_directory;
      case ERROR_FILE_EXISTS:
      case ERROR_ALREADY_EXISTS: return std::errc::file_exists;
      case ERROR_DIRECTORY: return std::errc::not_a_directory;
      case ERROR_FILENAME_EXCED_RANGE: return std::errc::filename_too_long;
      case ERROR_CANT_RESOLVE_FILENAME: return std::errc::too_many_symbolic_link_levels;
      case ERROR_SHARING_VIOLATION:
      case ERROR_USER_MAPPED_FILE: return std::errc::device_or_resource_busy;
      case ERROR_ACCESS_DENIED:
      case ERROR_FILE_READ_ONLY: return std::errc::permission_denied;
      default: return {code, *this};
    }
  }
};

std::error_code error_of(DWORD code) {
  static const WindowsCategory category;
  return {static_cast<int>(code), category};
}

std::error_code outcome_of(BOOL succeeded) {
  return succeeded != FALSE ? std::error_code() : error_of(GetLastError());
}

// Virus scanners, indexers and previews hold a fresh file for a moment.
template <class Attempt>
std::error_code with_retries(Attempt attempt) {
  for (DWORD pause_ms = 1;; pause_ms *= 2) {
    const std::error_code failure = attempt();
    const bool may_pass =
        failure == std::errc::device_or_resource_busy || failure == error_of(ERROR_ACCESS_DENIED);
    if (!may_pass || pause_ms > 1024) return failure;
    Sleep(pause_ms);
  }
}

// With `\\?\` a path may have 32,767 characters whatever the system's settings, but must be whole.
std::wstring extended(const fs::path& path) {
  std::wstring whole = system::absolute(path).native();
  if (whole.starts_with(LR"(\\?\)") || whole.starts_with(LR"(\\.\)")) return whole;
  return whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

std::error_code open_existing(const fs::path& path, DWORD access, Handle& handle) {
  HANDLE opened = CreateFileW(extended(path).c_str(), access, share_all, nullptr, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (opened == INVALID_HANDLE_VALUE) return error_of(GetLastError());
  handle.reset(opened);
  return {};
}

HANDLE as_handle(std::intptr_t number) {
  return reinterpret_cast<HANDLE>(number);  // NOLINT(performance-no-int-to-ptr)
}

// Some network and cloud drives number no file.
std::uint64_t index_by_name(HANDLE handle) {
  std::wstring name(32768, 0);
  name.resize(GetFinalPathNameByHandleW(handle, name.data(), static_cast<DWORD>(name.size()),
                                        FILE_NAME_OPENED | VOLUME_NAME_NONE));
  return std::hash<std::string>()(fold_name(narrow(name)));
}

FileStatus status_of(HANDLE handle) {
  if (GetFileType(handle) != FILE_TYPE_DISK) return {FileKind::other};
  BY_HANDLE_FILE_INFORMATION about{};
  if (const auto failure = outcome_of(GetFileInformationByHandle(handle, &about)))
    return {.failure = failure};
  const auto whole = [](DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; };
  const std::uint64_t index = whole(about.nFileIndexHigh, about.nFileIndexLow);
  return {
      (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::file,
      whole(about.nFileSizeHigh, about.nFileSizeLow),
      whole(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime),
      {about.dwVolumeSerialNumber, index != 0 ? index : index_by_name(handle)}};
}

template <class Unit, class Call>
std::error_code transfer_all(HANDLE handle, std::span<Unit> units, Call call) {
  while (!units.empty()) {
    DWORD done = 0;
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(units.size(), 1 << 24));
    if (const auto failure = outcome_of(call(handle, units.data(), wanted, &done, nullptr)))
      return failure;
    if (done == 0) return error_of(ERROR_HANDLE_EOF);
    units = units.subspan(done);
  }
  return {};
}

}  // namespace

unsigned usable_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

std::uint32_t process_id() { return GetCurrentProcessId(); }

std::vector<std::string> command_line(std::span<const char* const> /*given*/) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words(count);
  std::transform(wide, wide + count, words.begin(), narrow);
  LocalFree(static_cast<void*>(wide));
  return words;
}

bool print(Stream stream, std::string_view text) {
  HANDLE handle = GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(handle, &mode) == FALSE)
    return !transfer_all(handle, std::span(text), WriteFile);
  const std::wstring wide = widen(text);
  return !transfer_all(handle, std::span(wide), WriteConsoleW);
}

std::optional<int> terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO console{};
  if (GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &console) == FALSE)
    return std::nullopt;
  return console.srWindow.Right - console.srWindow.Left + 1;
}

FileStatus status(const fs::path& path) {
  if (path.empty()) return {.failure = error_of(ERROR_PATH_NOT_FOUND)};
  Handle handle;
  if (const auto failure = open_existing(path, FILE_READ_ATTRIBUTES, handle))
    return {.failure = failure};
  return status_of(handle.get());
}

fs::path absolute(const fs::path& path) {
  std::wstring given = path.empty() ? L"." : path.native();
  std::replace(given.begin(), given.end(), L'/', L'\\');
  // Behind `\\?\` the system would not resolve `..`.
  if (given.starts_with(LR"(\\?\UNC\)")) given.erase(2, 6);
  if (given.starts_with(LR"(\\?\)") && given.find(L':') == 5) given.erase(0, 4);
  if (given.starts_with(LR"(\\?\)")) return given;
  // As the last name of a path, `con.png` would stand for the console.
  const std::wstring_view cover = given.ends_with(L':') || given.ends_with(L'\\') ? L"" : LR"(\x)";
  given += cover;
  std::wstring whole(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), 0);
  whole.resize(
      GetFullPathNameW(given.c_str(), static_cast<DWORD>(whole.size()), whole.data(), nullptr));
  if (whole.empty() || !whole.ends_with(cover)) return path;
  whole.resize(whole.size() - cover.size());
  return whole.ends_with(L':') ? whole + L'\\' : whole;
}

std::string fold_name(std::string_view name) {
  std::wstring wide = widen(name);
  CharUpperBuffW(wide.data(), static_cast<DWORD>(wide.size()));
  return narrow(wide);
}

std::error_code list_folder(const fs::path& folder, std::vector<FolderEntry>& entries) {
  std::wstring pattern = extended(folder);
  pattern += pattern.ends_with(L'\\') ? L"*" : LR"(\*)";
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileW(pattern.c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) {
    // An empty drive lacks even `.` and `..`.
    return GetLastError() == ERROR_FILE_NOT_FOUND ? std::error_code() : error_of(GetLastError());
  }
  const std::unique_ptr<void, decltype([](HANDLE each) { FindClose(each); })> closer(search);
  do {
    if (std::string name = narrow(entry.cFileName); name != "." && name != "..")
      entries.push_back(
          {std::move(name), (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0});
  } while (FindNextFileW(search, &entry) != FALSE);
  return GetLastError() == ERROR_NO_MORE_FILES ? std::error_code() : error_of(GetLastError());
}

std::error_code make_folder(const fs::path& path) {
  return outcome_of(CreateDirectoryW(extended(path).c_str(), nullptr));
}

std::error_code remove_empty_folder(const fs::path& path) {
  const std::wstring name = extended(path);
  if ((GetFileAttributesW(name.c_str()) & FILE_ATTRIBUTE_REPARSE_POINT) != 0)
    return error_of(ERROR_DIRECTORY);
  return outcome_of(RemoveDirectoryW(name.c_str()));
}

std::error_code remove_file(const fs::path& path) {
  return with_retries([&] { return outcome_of(DeleteFileW(extended(path).c_str())); });
}

std::error_code check_replaceable(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(extended(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return {};
  if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) return error_of(ERROR_FILE_READ_ONLY);
  Handle handle;
  return with_retries([&] { return open_existing(path, DELETE, handle); });
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
  const std::wstring source = extended(from), target = extended(to);
  return with_retries([&] {
    const std::error_code failure =
        outcome_of(MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING));
    if (failure != error_of(ERROR_ACCESS_DENIED)) return failure;
    // An open file cannot be replaced even if its reader allows deleting it, but it can be moved.
    const std::wstring aside = source + L".old";
    if (MoveFileExW(target.c_str(), aside.c_str(), 0) == FALSE) return failure;
    const std::error_code again = outcome_of(MoveFileExW(source.c_str(), target.c_str(), 0));
    again ? MoveFileExW(aside.c_str(), target.c_str(), 0) : DeleteFileW(aside.c_str());
    return again;
  });
}

// NTFS keeps its own journal of a folder's names.
std::error_code flush(const fs::path& path) {
  if (system::status(path).kind == FileKind::folder) return {};
  Handle handle;
  if (const auto failure = with_retries([&] { return open_existing(path, GENERIC_WRITE, handle); }))
    return failure;
  return outcome_of(FlushFileBuffers(handle.get()));
}

std::error_code touch(const fs::path& path) {
  Handle handle;
  if (const auto failure = open_existing(path, FILE_WRITE_ATTRIBUTES, handle)) return failure;
  FILETIME now{};
  GetSystemTimePreciseAsFileTime(&now);
  return outcome_of(SetFileTime(handle.get(), nullptr, nullptr, &now));
}

std::error_code File::open(const fs::path& path, Mode mode) {
  const std::wstring name = extended(path);
  const auto open_as = [&](DWORD access, DWORD sharing, DWORD disposition, DWORD flags) {
    handle_ = reinterpret_cast<std::intptr_t>(
        CreateFileW(name.c_str(), access, sharing, nullptr, disposition, flags, nullptr));
    return is_open() ? std::error_code() : error_of(GetLastError());
  };
  if (mode == Mode::create) return open_as(GENERIC_WRITE, 0, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
  if (mode == Mode::read)
    return open_as(GENERIC_READ, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  // Access is also denied while the last holder is removing the file.
  return with_retries([&] {
    return open_as(GENERIC_READ | FILE_APPEND_DATA, FILE_SHARE_DELETE, OPEN_ALWAYS,
                   FILE_FLAG_OPEN_REPARSE_POINT);
  });
}

FileStatus File::status() const { return status_of(as_handle(handle_)); }

std::error_code File::read(std::span<std::byte> bytes) const {
  return transfer_all(as_handle(handle_), bytes, ReadFile);
}

std::error_code File::write(std::span<const std::byte> bytes) const {
  return transfer_all(as_handle(handle_), bytes, WriteFile);
}

std::error_code File::flush() const { return outcome_of(FlushFileBuffers(as_handle(handle_))); }

std::error_code File::close() {
  if (!is_open()) return {};
  return outcome_of(CloseHandle(as_handle(std::exchange(handle_, -1))));
}

InterruptGuard::InterruptGuard() {
  [[maybe_unused]] static const BOOL is_installed = SetConsoleCtrlHandler(hold_interrupt, TRUE);
  ++guard_count;
}

InterruptGuard::~InterruptGuard() {
  if (--guard_count == 0 && pending_interrupt) ExitProcess(CONTROL_C_EXIT);
}

bool InterruptGuard::interrupted() { return pending_interrupt; }

void InterruptGuard::dismiss() { pending_interrupt = false; }

FolderMonitor::~FolderMonitor() {
  for (const auto& entry : folders_by_handle_) FindCloseChangeNotification(as_handle(entry.first));
}

// One handle serves a whole tree, since a handle on a subfolder stops its parent being renamed.
void FolderMonitor::add(const fs::path& folder) {
  const std::wstring name = extended(folder);
  for (auto& [handle, folders] : folders_by_handle_) {
    if (name.starts_with(extended(folders.front()) + L'\\')) return folders.push_back(folder);
  }
  HANDLE handle =
      FindFirstChangeNotificationW(name.c_str(), TRUE,
                                   FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                                       FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE);
  if (handle != INVALID_HANDLE_VALUE)
    folders_by_handle_[reinterpret_cast<std::intptr_t>(handle)].push_back(folder);
}

std::vector<fs::path> FolderMonitor::take_notified() {
  std::vector<fs::path> notified;
  for (const auto& [handle, folders] : folders_by_handle_) {
    if (WaitForSingleObject(as_handle(handle), 0) != WAIT_OBJECT_0) continue;
    FindNextChangeNotification(as_handle(handle));
    notified.insert(notified.end(), folders.begin(), folders.end());
  }
  return notified;
}

}  // namespace asset::system
