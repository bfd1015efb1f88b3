#include "pipeline/sprites/export/cpp_identifier.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/sprites/export/spellings.hpp"

namespace asset {
namespace {

// The keywords, then the macros in small letters of common compilers and system headers.
constexpr std::string_view cpp_taken_words =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue contract_assert decltype default delete do double dynamic_cast else enum"
    " explicit export extern false float for friend goto if inline int long mutable namespace new"
    " noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct"
    " switch template this thread_local throw true try typedef typeid typename typeof union"
    " unsigned using virtual void volatile wchar_t while xor xor_eq"
    " cdecl errno far hyper i386 interface linux main math_errhandling mips near pascal small sparc"
    " stderr stdin stdout sun unix ";

// Letters that every compiler takes in an identifier, and that Unicode's normal form leaves alone.
bool is_portable_letter(char32_t letter) {
  constexpr std::pair<char32_t, char32_t> ranges[] = {
      {0x00C0, 0x00D6}, {0x00D8, 0x00F6}, {0x00F8, 0x024F}, {0x0391, 0x03A1}, {0x03A3, 0x03CE},
      {0x0400, 0x0481}, {0x048A, 0x04FF}, {0x1E00, 0x1EFF}, {0x3041, 0x3096}, {0x30A1, 0x30FA},
      {0x30FC, 0x30FC}, {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3}};
  return is_ascii_alphanumeric(letter) ||
         std::any_of(std::begin(ranges), std::end(ranges), [&](const auto& range) {
           return letter >= range.first && letter <= range.second;
         });
}

bool may_be_macro(std::string_view word) {
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  return word.size() > 1 && is_capital(word.front()) &&
         std::all_of(word.begin(), word.end(), [&](char letter) {
           return is_capital(letter) || is_ascii_digit(letter) || letter == '_';
         });
}

}  // namespace

std::string cpp_identifier(std::string_view name) {
  std::string word;
  while (!name.empty()) {
    const char32_t letter = take_code_point(name).value_or('_');
    if (is_portable_letter(letter)) {
      append_code_point(word, letter);
    } else if (letter > 0x7F) {
      word += fmt::format("u{:04X}", static_cast<std::uint32_t>(letter));
    } else if (!word.empty() && word.back() != '_') {
      word += '_';  // Two in a row are reserved, as is one before a first capital.
    }
  }
  if (word.empty() || is_ascii_digit(word.front())) return '_' + word;
  const bool is_taken =
      may_be_macro(word) || cpp_taken_words.find(concat(' ', word, ' ')) != std::string_view::npos;
  return is_taken && word.back() != '_' ? word + '_' : word;
}

}  // namespace asset
