#pragma once

// Says in a person's words why a text is not JSON, and what to do about it.

#include <cstdint>
#include <string>
#include <string_view>

#include "core/json.hpp"

namespace asset {

/// What the parser needed where it stopped.
enum class JsonNeed : std::uint8_t {
  value,
  key,
  colon,
  comma_or_closing,
  end_of_file,
  letter,  ///< Within quotes.
  smaller_number
};

struct JsonStop {
  JsonNeed need;
  std::string_view rest;    ///< The text from there on.
  std::string_view quoted;  ///< The text in quotes that is open, or that ends right there.
  char previous;            ///< The last character before the blanks and comments, or 0.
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
