#pragma once

// Explains why a text is not JSON, and how to correct it.

#include <cstdint>
#include <string>
#include <string_view>

#include "core/json.hpp"

namespace asset {

/// What the parser expected where it stopped.
enum class JsonExpected : std::uint8_t {
  value,
  key,
  colon,
  comma_or_closing,
  end_of_file,
  character,  ///< Within quotes.
  smaller_number
};

struct JsonStop {
  JsonExpected expected;
  std::string_view rest;    ///< The remaining text.
  std::string_view quoted;  ///< The string that is open, or that has just ended.
  char previous;            ///< The last character before white space and comments, or 0.
  std::uint32_t previous_line;
  JsonKind open;  ///< The innermost list or object; else absent.
  std::uint32_t open_line;
  JsonSyntax syntax;
};

struct JsonFault {
  std::string cause;
  std::string remedy;
};

[[nodiscard]] JsonFault explain_stop(const JsonStop& stop);

}  // namespace asset
