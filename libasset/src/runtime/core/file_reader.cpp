#include <asset/core/file_reader.hpp>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "core/file_errors.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace asset {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

// Not a stream, which would bring the locales into a game that links its C++ library statically.
std::unique_ptr<std::FILE, CloseFile> open_to_read(const std::filesystem::path& path) {
#ifdef _WIN32
  return {_wfopen(path.c_str(), L"rb"), {}};
#else
  return {std::fopen(path.c_str(), "rb"), {}};
#endif
}

}  // namespace

Result<Bytes> DiskFileReader::read(const std::filesystem::path& path) {
  std::error_code cause;
  const std::uintmax_t size = std::filesystem::file_size(path, cause);
  if (cause) return unreadable(path, cause);
  ASSET_CHECK(check_file_size(path, size));
  errno = 0;
  const auto file = open_to_read(path);
  Bytes bytes(file ? size : 0);
  if (!file || (size != 0 && std::fread(bytes.data(), 1, bytes.size(), file.get()) != size))
    return unreadable(path, {errno != 0 ? errno : EIO, std::generic_category()});
  return bytes;
}

std::vector<std::string> DiskFileReader::list(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, failure), end;
       !failure && entry != end; entry.increment(failure)) {
    names.push_back(to_utf8(entry->path().filename()));
  }
  return names;
}

}  // namespace asset
