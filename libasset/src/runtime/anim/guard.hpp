#pragma once

#include <asset/core/result.hpp>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace asset {

/// The values that a guard can test.
struct Situation {
  std::uint64_t flags = 0;
  std::uint64_t tags = 0;
  std::uint16_t state = 0;
};

/// A condition such as `moving & !(busy | sleep)`. An empty one is always true.
class Guard {
 public:
  enum class Op : std::uint8_t { flag, tag, state, negate, both, either };
  struct Term {
    Op op = Op::flag;
    std::uint16_t index = 0;
  };
  static constexpr std::string_view separators = " \t\r\n!&|()";

  /// `resolve` returns the term for a name. Errors have no place.
  [[nodiscard]] static Result<Guard> parse(
      std::string_view text, const std::function<Term(std::string_view name)>& resolve);

  [[nodiscard]] bool holds(const Situation& now) const noexcept;
  [[nodiscard]] bool empty() const noexcept { return postfix_.empty(); }
  [[nodiscard]] std::uint64_t flags_read() const noexcept;

 private:
  std::vector<Term> postfix_;
};

}  // namespace asset
