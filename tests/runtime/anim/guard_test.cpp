#include "anim/guard.hpp"

#include <asset/anim/codes.hpp>
#include <asset/core/codes.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

Result<Guard> guard_on_letters(std::string_view text) {
  return Guard::parse(text, [](std::string_view name) {
    return Guard::Term{Guard::Op::flag, static_cast<std::uint16_t>(name[0] - 'a')};
  });
}

/// Bit i of `truth` is its value when the flags a to d are the bits of i.
struct Formula {
  std::string text;
  std::uint16_t truth;
  bool is_alternative = false;
};

Formula random_formula(Random& random, int depth) {
  constexpr std::uint16_t letters[] = {0xAAAA, 0xCCCC, 0xF0F0, 0xFF00};
  if (depth == 0 || random.one_in(5)) {
    const int letter = random.between(0, 3);
    return {std::string(1, static_cast<char>('a' + letter)), letters[letter]};
  }
  const Formula left = random_formula(random, depth - 1);
  if (random.one_in(4))
    return {concat("!(", left.text, ')'), static_cast<std::uint16_t>(~left.truth)};
  const Formula right = random_formula(random, depth - 1);
  if (random.one_in(2)) {
    return {concat(left.text, random.one_in(2) ? "|" : " || ", right.text),
            static_cast<std::uint16_t>(left.truth | right.truth), true};
  }
  const auto factor = [](const Formula& part) {
    return part.is_alternative ? concat('(', part.text, ')') : part.text;
  };
  return {concat(factor(left), random.one_in(2) ? "&&" : " & ", factor(right)),
          static_cast<std::uint16_t>(left.truth & right.truth)};
}

TEST_CASE("a guard has its formula's truth table, and & binds tighter than |") {
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    const Formula formula = random_formula(random, 6);
    const Result<Guard> guard = guard_on_letters(formula.text);
    INFO(formula.text);
    REQUIRE(guard.ok());
    unsigned truth = 0;
    for (std::uint64_t flags = 0; flags < 16; ++flags)
      truth |= (guard->holds({flags}) ? 1U : 0U) << flags;
    REQUIRE(truth == formula.truth);
  }
}

TEST_CASE("a broken guard is refused") {
  for (const char* text : {"", "a b", "a &", "& a", "(a", "a)", "a ! b", "a &&& b", "()"}) {
    INFO(text);
    const Result<Guard> guard = guard_on_letters(text);
    REQUIRE_FALSE(guard.ok());
    CHECK(guard.error().code() == codes::guard_syntax);
  }
}

TEST_CASE("brackets nest 16 deep, and no deeper") {
  std::string text = "c";
  for (int depth = 0; depth < 16; ++depth) text = concat("a | b & (", text, ')');
  const Result<Guard> deepest = guard_on_letters(text);
  REQUIRE(deepest.ok());
  CHECK(deepest->holds({0b110}));
  CHECK_FALSE(deepest->holds({0b010}));
  CHECK(guard_on_letters(concat('(', text, ')')).error().code() == codes::over_limit);
}

}  // namespace
}  // namespace asset::test
