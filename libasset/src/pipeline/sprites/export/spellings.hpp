#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/text.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/export/export_source.hpp"

namespace asset {

/// The converted names of one scope of an export. Reports two names that collide.
class Spellings {
 public:
  /// `kind` is what the format makes of a name, as in "the CSS class".
  Spellings(std::string_view kind, const ExportSource& source, LogSink& log)
      : kind_(kind), source_(source), log_(log) {}

  /// Returns `spelling`.
  std::string claim(std::string spelling, std::string_view name) {
    if (const auto [owner, is_first] = owners_.try_emplace(spelling, name); !is_first) {
      log_.error(codes::names_collide, source_.place,
                 concat(in_quotes(owner->second), " and ", in_quotes(name), " would both be ",
                        kind_, ' ', spelling));
    }
    return spelling;
  }

 private:
  std::string_view kind_;
  const ExportSource& source_;
  LogSink& log_;
  std::map<std::string, std::string> owners_;
};

[[nodiscard]] constexpr bool is_ascii_digit(char32_t letter) {
  return letter >= '0' && letter <= '9';
}
[[nodiscard]] constexpr bool is_ascii_alphanumeric(char32_t letter) {
  return is_ascii_digit(letter) || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

}  // namespace asset
