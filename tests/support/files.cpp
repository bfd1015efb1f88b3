#include "support/files.hpp"

#include <asset/core/codes.hpp>
#include <fstream>

#include "core/text.hpp"
#include "pipeline/base/system/system.hpp"

namespace asset::test {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
  int serial = 0;
  do {
    path_ = fs::temp_directory_path() / concat("asset-test-", system::process_id(), '-', serial++);
  } while (!fs::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::operator/(std::string_view name) const {
  return path_ / path_from_utf8(name);
}

void ScratchFolder::write(std::string_view name, std::span<const std::byte> bytes) const {
  write(name, as_text(bytes));
}

void ScratchFolder::write(std::string_view name, std::string_view text) const {
  fs::create_directories((*this / name).parent_path());
  std::ofstream(*this / name, std::ios::binary) << text;
}

Result<Bytes> MemoryFiles::read(const fs::path& path) {
  const auto found = files_.find(to_utf8(path));
  if (found == files_.end()) return Error(codes::file_missing, {to_utf8(path)}, "no such file");
  return found->second;
}

void MemoryFiles::put(const std::string& name, std::span<const std::byte> bytes) {
  files_[name].assign(bytes.begin(), bytes.end());
}

fs::path fixture(std::string_view name) { return fs::path(ASSET_SOURCE_DIR) / "fixtures" / name; }

}  // namespace asset::test
