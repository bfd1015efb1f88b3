#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/image/image.hpp>
#include <map>
#include <span>
#include <string_view>

#include "pipeline/base/job/job.hpp"
#include "support/files.hpp"

namespace asset::fuzz {

using FilesByPath = std::map<std::filesystem::path, Bytes>;

/// The sound files that inputs may name, and a folder to write in.
struct Surroundings {
  explicit Surroundings(const std::filesystem::path& seeds);

  std::filesystem::path folder;
  FilesByPath files;
  test::ScratchFolder scratch;
};

/// One input on its way through a target. It serves the input and its surroundings from memory and
/// no other file, whatever path the input names.
class Trial final : public FileReader, public LogSink {
 public:
  /// The input is `input.json`, of whatever format. After each `\n--8<--\n` another file starts:
  /// `part1`, `part2` and `input.anims.json`.
  Trial(const Surroundings& surroundings, std::span<const std::byte> input);

  [[nodiscard]] std::filesystem::path path(std::string_view name = "input.json") const;
  [[nodiscard]] std::span<const std::byte> bytes() const { return own_.at(path()); }
  [[nodiscard]] std::filesystem::path output(std::string_view name) const {
    return surroundings_.scratch / name;
  }
  /// For a reader that looks for a file of a certain name.
  void also_serve_as(std::string_view name) { own_[path(name)] = own_.at(path()); }
  [[nodiscard]] bool is_inside(const std::filesystem::path& path) const;
  [[nodiscard]] Job& job() { return job_; }

  [[nodiscard]] Result<Bytes> read(const std::filesystem::path& path) override;
  [[nodiscard]] std::vector<std::string> list(const std::filesystem::path& folder) override;
  void write(Diagnostic diagnostic) override;

  /// Adds a part of what was read to the digest.
  void note(std::span<const std::byte> bytes);
  void note(const Image& image) { note(std::as_bytes(image.pixels())); }
  void note(std::size_t count) { note(std::as_bytes(std::span(&count, 1))); }

  [[nodiscard]] std::uint32_t digest() const { return digest_; }
  /// The first warning or error, or nothing.
  [[nodiscard]] const std::string& complaint() const { return complaint_; }

 private:
  const Surroundings& surroundings_;
  FilesByPath own_;
  Progress progress_;
  Job job_{*this, progress_, {.threads = 1}};
  std::uint32_t digest_ = 0;
  std::string complaint_;
};

/// Ends the program, as a sanitizer would.
[[noreturn]] void fail(std::string_view why);

inline void expect(bool holds, std::string_view promise) {
  if (!holds) fail(promise);
}

template <class T>
void expect_ok(const Result<T>& result) {
  if (!result) fail(to_string(result.error()));
}

}  // namespace asset::fuzz
