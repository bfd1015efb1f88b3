// Real numbers to and from text. `std::from_chars` and `std::to_chars` would do it, but libc++
// lacks the first for them, and the second needs iOS 16.3 and 100 kB of tables. So the C library
// rounds, and its locale's decimal point is kept out of the text.

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "core/text.hpp"

namespace asset {
namespace {

bool is_decimal_digit(char character) { return character >= '0' && character <= '9'; }

ASSET_NO_INLINE std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && is_decimal_digit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

bool take_prefix(std::string_view& text, char prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? 1 : 0);
  return found;
}

// The digits of `whole` and `fraction` as one integer, times ten to the `power`.
struct Decimal {
  std::string_view whole;
  std::string_view fraction;
  std::int64_t power = 0;
};

// Where both factors are exact doubles, one operation rounds correctly (Clinger's fast path).
std::optional<double> round_short_decimal(const Decimal& number) {
  constexpr std::int64_t max_exact_power = 22;
  if (FLT_EVAL_METHOD != 0 || number.whole.size() + number.fraction.size() > DBL_DIG ||
      std::abs(number.power) > max_exact_power)
    return std::nullopt;
  std::int64_t integer = 0;
  for (const char digit : number.whole) integer = 10 * integer + (digit - '0');
  for (const char digit : number.fraction) integer = 10 * integer + (digit - '0');
  double scale = 1;
  for (std::int64_t i = std::abs(number.power); i > 0; --i) scale *= 10;
  const auto exact = static_cast<double>(integer);
  return number.power < 0 ? exact / scale : exact * scale;
}

[[gnu::cold]] double round_long_decimal(const Decimal& number) {
  // No midpoint of two doubles has more. Of later digits it matters only whether all are zero.
  constexpr std::size_t max_digits = 768;
  std::array<char, max_digits + 16> text{'0'};
  std::size_t length = 1;
  std::int64_t power = number.power - 1;
  char rest = '0';
  for (const std::string_view part : {number.whole, number.fraction}) {
    for (const char digit : part) {
      if (length > max_digits) {
        ++power;
        rest = std::max(rest, digit);
      } else if (length > 1 || digit != '0') {
        text[length++] = digit;
      }
    }
  }
  std::snprintf(&text[length], text.size() - length, "%ce%d", rest,
                static_cast<int>(std::clamp<std::int64_t>(power, -9999, 9999)));
  return std::strtod(text.data(), nullptr);
}

std::string print_real(double number, int decimals, bool scientific) {
  std::array<char, 48> printed{};
  std::snprintf(printed.data(), printed.size(), scientific ? "%.*e" : "%.*f", decimals, number);
  std::string text;
  for (const char character : std::string_view(printed.data())) {
    if (is_decimal_digit(character) || character == '-' || character == '+' || character == 'e') {
      text += character;
    } else if (!text.ends_with('.')) {
      text += '.';
    }
  }
  return text;
}

}  // namespace

std::optional<double> parse_real(std::string_view text) {
  const bool negative = take_prefix(text, '-');
  Decimal number{take_digits(text)};
  if (take_prefix(text, '.')) number.fraction = take_digits(text);
  if (number.whole.empty() && number.fraction.empty()) return std::nullopt;
  if (take_prefix(text, 'e') || take_prefix(text, 'E')) {
    const bool downward = !take_prefix(text, '+') && take_prefix(text, '-');
    const std::string_view digits = take_digits(text);
    if (digits.empty()) return std::nullopt;
    constexpr std::int64_t beyond_any_text = std::int64_t{1} << 56;
    for (const char digit : digits)
      number.power = std::min(10 * number.power + (digit - '0'), beyond_any_text);
    if (downward) number.power = -number.power;
  }
  if (!text.empty()) return std::nullopt;
  number.power -= static_cast<std::int64_t>(number.fraction.size());
  const std::optional<double> quick = round_short_decimal(number);
  const double size = quick ? *quick : round_long_decimal(number);
  return negative ? -size : size;
}

[[gnu::cold]] void append_real(std::string& text, double number, bool is_float) {
  if (!std::isfinite(number)) {
    text += std::isnan(number) ? "nan" : number < 0 ? "-inf" : "inf";
    return;
  }
  // Up to this many digits, a shorter form that reads back shows as trailing zeros.
  int decimals = (is_float ? FLT_DIG : DBL_DIG) - 1;
  std::string scientific;
  for (; decimals < std::numeric_limits<double>::max_digits10; ++decimals) {
    scientific = print_real(number, decimals, true);
    const double read = parse_real(scientific).value_or(0);
    if ((is_float ? static_cast<float>(read) : read) == number) break;
  }
  const std::size_t mark = scientific.find('e');
  const auto power = static_cast<int>(std::strtol(&scientific[mark + 1], nullptr, 10));
  for (std::size_t last = mark - 1; scientific[last] == '0' && decimals > 0; --last) --decimals;
  scientific = print_real(number, decimals, true);
  const std::string fixed = print_real(number, std::max(decimals - power, 0), false);
  text += fixed.size() <= scientific.size() ? fixed : scientific;
}

}  // namespace asset
