#pragma once

#include <asset/core/diagnostic.hpp>
#include <asset/core/file_reader.hpp>
#include <filesystem>
#include <string>

#include "core/text.hpp"

namespace asset {

/// Passes diagnostics on to a sink, which may be null, naming `file` in those that name none.
class FileLog final : public LogSink {
 public:
  FileLog(LogSink* sink, std::string file) : sink_(sink), file_(std::move(file)) {}

  void write(Diagnostic diagnostic) override {
    if (diagnostic.place.file.empty()) diagnostic.place.file = file_;
    if (sink_ != nullptr) sink_->write(std::move(diagnostic));
  }

 private:
  LogSink* sink_;
  std::string file_;
};

/// Reads a file and passes it to `parse(bytes)` or `parse(bytes, log)`. Diagnostics name the file.
template <class Parser>
[[nodiscard]] auto parse_file(FileReader& files, const std::filesystem::path& path, Parser parse,
                              LogSink* log = nullptr) {
  FileLog named(log, to_utf8(path));
  const auto run = [&](const Bytes& bytes) {
    if constexpr (std::is_invocable_v<Parser, const Bytes&, LogSink*>) {
      return parse(bytes, &named);
    } else {
      return parse(bytes);
    }
  };
  const Result<Bytes> bytes = files.read(path);
  using Parsed = decltype(run(*bytes));
  if (!bytes) return Parsed(bytes.error());
  Parsed parsed = run(*bytes);
  if (!parsed) return Parsed(parsed.error().in_file(to_utf8(path)));
  return parsed;
}

}  // namespace asset
