#include "fuzz/trial.hpp"

#include <asset/core/codes.hpp>
#include <cstdio>
#include <cstdlib>

#include "core/inflate.hpp"
#include "core/text.hpp"

namespace asset::fuzz {

namespace fs = std::filesystem;

Surroundings::Surroundings(const fs::path& seeds) : folder(fs::canonical(seeds / "files")) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path()] = *DiskFileReader().read(entry.path());
  }
}

Trial::Trial(const Surroundings& surroundings, std::span<const std::byte> input)
    : surroundings_(surroundings) {
  constexpr std::string_view separator = "\n--8<--\n";
  for (const char* name : {"input.json", "part1", "part2", "input.anims.json"}) {
    const auto part = input.first(std::min(as_text(input).find(separator), input.size()));
    own_[path(name)].assign(part.begin(), part.end());
    if (part.size() == input.size()) break;
    input = input.subspan(part.size() + separator.size());
  }
  // The reader of libGDX's folders knows its file by this name.
  own_[path("pack.json")] = own_[path("input.json")];
  job_.inputs.read_through(this);
}

fs::path Trial::path(std::string_view name) const { return surroundings_.folder / name; }

bool Trial::is_inside(const fs::path& path) const {
  const std::string folder = to_utf8(surroundings_.folder) + '/';
  const std::string name = to_utf8(path);
  return name.starts_with(folder) && stays_in_folder(name.substr(folder.size()));
}

Result<Bytes> Trial::read(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  for (const FilesByPath* files : {&std::as_const(own_), &surroundings_.files}) {
    if (const auto found = files->find(normal); found != files->end()) return found->second;
  }
  return Error(codes::file_missing, {to_utf8(path)}, "no such file");
}

std::vector<std::string> Trial::list(const fs::path& folder) {
  return is_inside(folder / "any") ? DiskFileReader().list(folder) : std::vector<std::string>();
}

void Trial::write(Diagnostic diagnostic) {
  if (diagnostic.severity < Severity::warning) return;
  std::string line = to_string(diagnostic);
  expect(is_utf8(line) && line.find_first_of("\n\x1B") == std::string::npos,
         "a diagnostic is one line of text");
  if (complaint_.empty()) complaint_ = std::move(line);
}

void Trial::note(std::span<const std::byte> bytes) { digest_ = crc32_of(bytes, digest_); }

void fail(std::string_view why) {
  std::fprintf(stderr, "broken: %s\n", std::string(why).c_str());
  std::abort();
}

}  // namespace asset::fuzz
