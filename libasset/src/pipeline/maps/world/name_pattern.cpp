#include "pipeline/maps/world/name_pattern.hpp"

#include <iterator>
#include <regex>

#include "core/text.hpp"
#include "pipeline/maps/import/codes.hpp"

namespace asset {
namespace {

constexpr std::size_t max_pattern_bytes = 256;
constexpr std::int64_t max_steps_per_name = 1 << 20;

// Ends a search that backtracks without end, which `std::regex` has no limit for.
class CountingIterator {
 public:
  using iterator_category = std::bidirectional_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  CountingIterator() = default;
  CountingIterator(const char* at, std::int64_t& steps_left) : at_(at), steps_left_(&steps_left) {}

  reference operator*() const { return *at_; }
  CountingIterator& operator++() { return move_by(1); }
  CountingIterator& operator--() { return move_by(-1); }
  CountingIterator operator++(int) { return std::exchange(*this, std::next(*this)); }
  CountingIterator operator--(int) { return std::exchange(*this, std::prev(*this)); }
  bool operator==(const CountingIterator& other) const {
    if (steps_left_ != nullptr && --*steps_left_ < 0)
      throw std::regex_error(std::regex_constants::error_complexity);
    return at_ == other.at_;
  }

 private:
  CountingIterator& move_by(int step) {
    at_ += step;
    return *this;
  }

  const char* at_ = nullptr;
  std::int64_t* steps_left_ = nullptr;
};

// As in Tiled, what is no number counts as 0.
std::int32_t captured_number(std::string_view text) {
  return parse_number<std::int32_t>(text.substr(text.starts_with('+') ? 1 : 0)).value_or(0);
}

}  // namespace

Result<std::vector<PatternMatch>> match_name_pattern(const std::string& pattern,
                                                     std::span<const std::string> names,
                                                     const Place& place) {
  const auto refusal = [&](std::string_view cause) {
    return Error(
        codes::world_pattern_invalid, place,
        concat("the pattern ", in_quotes(pattern.substr(0, max_pattern_bytes)), ' ', cause));
  };
  if (pattern.size() > max_pattern_bytes)
    return refusal(concat("is longer than ", max_pattern_bytes, " bytes"));
  // A count is expanded into that many states, which are searched by recursion.
  if (std::regex_search(pattern, std::regex(R"(\{(\d*,)?\d{3})")))
    return refusal("repeats something more than 99 times");
  try {
    // Names of groups and `(?i)` are not in the standard's grammar.
    const bool ignores_case = pattern.starts_with("(?i)");
    const std::regex expression(
        std::regex_replace(pattern.substr(ignores_case ? 4 : 0), std::regex(R"(\(\?P?<\w+>)"), "("),
        ignores_case ? std::regex::ECMAScript | std::regex::icase : std::regex::ECMAScript);
    if (expression.mark_count() != 2)
      return refusal(concat("has ",
                            count_of(static_cast<std::int64_t>(expression.mark_count()), "group"),
                            " instead of one for x and one for y"));
    std::vector<PatternMatch> matches;
    for (const std::string& name : names) {
      std::int64_t steps_left = max_steps_per_name;
      std::match_results<CountingIterator> found;
      if (std::regex_search(CountingIterator(name.data(), steps_left),
                            CountingIterator(name.data() + name.size(), steps_left), found,
                            expression))
        matches.push_back({name, {captured_number(found.str(1)), captured_number(found.str(2))}});
    }
    return matches;
  } catch (const std::regex_error& error) {
    const bool is_slow = error.code() == std::regex_constants::error_complexity ||
                         error.code() == std::regex_constants::error_space;
    return refusal(is_slow ? "takes too many steps"
                           : "is no regular expression in ECMAScript's grammar");
  }
}

}  // namespace asset
