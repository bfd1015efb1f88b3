#include "c/errors.hpp"

#include <asset/asset.h>

#include <algorithm>
#include <asset/core/codes.hpp>
#include <charconv>
#include <cmath>
#include <new>
#include <stdexcept>

#include "c/codes.hpp"

namespace asset::c {
namespace {

// Of a fixed size, so that a lack of memory can be reported.
thread_local char error_text[4096];

/// Replaces the thread's error text. What does not fit is left out.
class ErrorText {
 public:
  ErrorText() noexcept { error_text[0] = '\0'; }
  explicit ErrorText(const Code& code) noexcept { *this << "error " << code.id << ": "; }

  ErrorText& operator<<(std::string_view part) noexcept {
    std::size_t count = std::min(part.size(), sizeof error_text - 1 - length_);
    while (count > 0 && count < part.size() && (part[count] & 0xC0) == 0x80)
      --count;  // Whole characters only.
    length_ += part.copy(error_text + length_, count);
    error_text[length_] = '\0';
    return *this;
  }
  ErrorText& operator<<(std::int64_t number) noexcept {
    char digits[24];
    const char* end = std::to_chars(digits, digits + sizeof digits, number).ptr;
    return *this << std::string_view(digits, static_cast<std::size_t>(end - digits));
  }

 private:
  std::size_t length_ = 0;
};

std::string_view name_at(std::string_view names, std::ptrdiff_t index) noexcept {
  for (; index > 0; --index) names.remove_prefix(names.find(", ") + 2);
  return names.substr(0, names.find(','));
}

[[maybe_unused]] void report(const Code& code, std::string_view cause) noexcept {
  ErrorText(code) << cause << "; " << code.remedy;
}

}  // namespace

Failure fail(const Error& error) {
  const std::string text = to_string(error);
  ErrorText() << text;
  return {};
}

Failure fail_argument(const char* function, std::string_view name,
                      std::string_view problem) noexcept {
  ErrorText(codes::invalid_argument) << function << ": " << name << " " << problem;
  return {};
}

Failure fail_with_exception() noexcept {
#ifdef __cpp_exceptions
  try {
    throw;
  } catch (const std::bad_alloc&) {
    report(codes::out_of_memory, codes::out_of_memory.summary);
  } catch (const std::length_error&) {
    report(codes::out_of_memory, codes::out_of_memory.summary);
  } catch (const std::exception& thrown) {
    report(codes::callback_failed, thrown.what());
  } catch (...) {
    report(codes::callback_failed, "a callback did not return normally");
  }
#endif
  return {};
}

bool check_pointers(const char* function, const char* names,
                    std::initializer_list<const void*> pointers) noexcept {
  const auto* found = std::find(pointers.begin(), pointers.end(), nullptr);
  if (found == pointers.end()) return true;
  return fail_argument(function, name_at(names, found - pointers.begin()), "is NULL");
}

bool check_finite(const char* function, const char* names,
                  std::initializer_list<double> numbers) noexcept {
  const auto* found = std::find_if(numbers.begin(), numbers.end(),
                                   [](double number) { return !std::isfinite(number); });
  if (found == numbers.end()) return true;
  return fail_argument(function, name_at(names, found - numbers.begin()), "is not finite");
}

bool check_range(const char* function, const char* name, std::int64_t value, std::int64_t first,
                 std::int64_t end) noexcept {
  if (value >= first && value < end) return true;
  ErrorText text(codes::invalid_argument);
  text << function << ": " << name << " is " << value;
  if (first == end) {
    text << ", but there are none";
  } else {
    text << ", but must be from " << first << " to " << end - 1;
  }
  return false;
}

}  // namespace asset::c

const char* asset_error() { return asset::c::error_text; }
