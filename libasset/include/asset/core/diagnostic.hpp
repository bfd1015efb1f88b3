#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace asset {

/// A kind of fault. Each area's `codes.hpp` lists its own; the ids never change meaning.
struct Code {
  const char* id = "";
  const char* summary = "";
  const char* remedy = "";
  friend constexpr bool operator==(const Code& a, const Code& b) {
    return std::string_view(a.id) == b.id;
  }
};

enum class Severity : std::uint8_t { debug, info, warning, error };

/// Where a fault lies. Fields that do not apply stay empty.
struct Place {
  std::string file{};
  std::uint32_t line = 0;  ///< Counted from 1.
  std::string json_path{};
  std::optional<std::uint64_t> byte_offset{};
};

struct Diagnostic {
  Severity severity = Severity::error;
  Code code{};
  Place place{};
  std::string cause{};   ///< Includes the offending values.
  std::string remedy{};  ///< Empty when the code's own remedy applies.
};

[[nodiscard]] std::string_view to_string(Severity severity);
/// `file:line`, `file:byte 20` or `file`.
[[nodiscard]] std::string to_string(const Place& place);
/// One line: `file:line: error A104: cause; remedy`. Control characters are escaped.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// Receives the library's diagnostics.
class LogSink {
 public:
  virtual ~LogSink() = default;
  virtual void write(Diagnostic diagnostic) = 0;

  void error(const Code& code, Place place, std::string cause, std::string remedy = {});
  void warning(const Code& code, Place place, std::string cause, std::string remedy = {});
};

/// A sink that stores its diagnostics, in order.
class DiagnosticList final : public LogSink {
 public:
  void write(Diagnostic diagnostic) override;

  [[nodiscard]] const std::vector<Diagnostic>& items() const noexcept { return items_; }
  [[nodiscard]] bool has_errors() const noexcept { return has_errors_; }

 private:
  std::vector<Diagnostic> items_;
  bool has_errors_ = false;
};

}  // namespace asset
