#include "anim/guard.hpp"

#include <asset/anim/codes.hpp>
#include <asset/core/codes.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace asset {
namespace {

// `holds` keeps its stack in one word, and each level of brackets leaves two values on it.
static_assert(2 * (limits::guard_nesting + 1) < 64);

class GuardParser {
 public:
  GuardParser(std::string_view text, const std::function<Guard::Term(std::string_view)>& resolve)
      : text_(text), rest_(trim(text)), resolve_(resolve) {}

  Result<std::vector<Guard::Term>> parse() {
    ASSET_CHECK(alternatives(0));
    if (!rest_.empty()) return expected("& or |");
    return std::move(postfix_);
  }

 private:
  bool take(std::string_view sign) {
    if (!rest_.starts_with(sign)) return false;
    rest_ = trim(rest_.substr(sign.size()));
    return true;
  }

  [[nodiscard]] Error expected(std::string_view what) const {
    return Error(codes::guard_syntax, {},
                 concat("expected ", what, rest_.empty() ? " at the end" : " before ",
                        rest_.empty() ? "" : in_quotes(rest_), " of ", in_quotes(text_)));
  }

  Result<void> alternatives(int depth) {
    ASSET_CHECK(conjunction(depth));
    while (take("||") || take("|")) {
      ASSET_CHECK(conjunction(depth));
      postfix_.push_back({Guard::Op::either});
    }
    return {};
  }

  Result<void> conjunction(int depth) {
    ASSET_CHECK(operand(depth));
    while (take("&&") || take("&")) {
      ASSET_CHECK(operand(depth));
      postfix_.push_back({Guard::Op::both});
    }
    return {};
  }

  Result<void> operand(int depth) {
    bool negated = false;
    while (take("!")) negated = !negated;
    if (take("(")) {
      if (depth == limits::guard_nesting) {
        return Error(codes::over_limit, {},
                     concat("brackets nest deeper than the limit of ", limits::guard_nesting),
                     "simplify the guard");
      }
      ASSET_CHECK(alternatives(depth + 1));
      if (!take(")")) return expected("&, | or )");
    } else {
      const std::string_view name = rest_.substr(0, rest_.find_first_of(Guard::separators));
      if (name.empty()) return expected("a name");
      take(name);
      postfix_.push_back(resolve_(name));
    }
    if (negated) postfix_.push_back({Guard::Op::negate});
    return {};
  }

  std::string_view text_;
  std::string_view rest_;
  const std::function<Guard::Term(std::string_view)>& resolve_;
  std::vector<Guard::Term> postfix_;
};

}  // namespace

Result<Guard> Guard::parse(std::string_view text,
                           const std::function<Term(std::string_view)>& resolve) {
  Guard guard;
  ASSET_TRY(guard.postfix_, GuardParser(text, resolve).parse());
  return guard;
}

bool Guard::holds(const Situation& now) const noexcept {
  std::uint64_t stack = 1;  // The lowest bit is the top.
  for (const Term term : postfix_) {
    switch (term.op) {
      case Op::flag: stack = stack << 1 | (now.flags >> term.index & 1); break;
      case Op::tag: stack = stack << 1 | (now.tags >> term.index & 1); break;
      case Op::state: stack = stack << 1 | (now.state == term.index ? 1 : 0); break;
      case Op::negate: stack ^= 1; break;
      case Op::both: stack = stack >> 1 & (stack | ~std::uint64_t{1}); break;
      case Op::either: stack = stack >> 1 | (stack & 1); break;
    }
  }
  return (stack & 1) != 0;
}

std::uint64_t Guard::flags_read() const noexcept {
  std::uint64_t flags = 0;
  for (const Term term : postfix_) {
    if (term.op == Op::flag) flags |= std::uint64_t{1} << term.index;
  }
  return flags;
}

}  // namespace asset
