#include <bit>
#include <cfloat>
#include <clocale>
#include <cmath>

#include "core/text.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

TEST_CASE("a real number is read to the nearest double, and a tie to the even one") {
  CHECK(parse_real("0.1") == 0.1);
  CHECK(parse_real("-.5") == -0.5);
  CHECK(parse_real("5.E+2") == 500);
  CHECK(parse_real("1e23") == 1e23);
  CHECK(parse_real("2.2250738585072011e-308") == 0x0.fffffffffffffp-1022);
  CHECK(parse_real("2.4703282292062328e-324") == 0x1p-1074);
  CHECK(parse_real("2.4703282292062327e-324") == 0);
  CHECK(std::signbit(*parse_real("-0.0")));
  const std::string zeros(2000, '0');
  CHECK(parse_real("9007199254740993." + zeros) == 0x1p53);
  CHECK(parse_real("9007199254740993." + zeros + "1") == 0x1p53 + 2);
  CHECK(parse_real("0." + zeros + "25e2001") == 2.5);
  CHECK(parse_real("25" + zeros + "e-2001") == 2.5);
  CHECK(parse_real("0e99999999999999999999999") == 0);
  CHECK(parse_real("-1e99999999999999999999999") == -HUGE_VAL);
  CHECK(parse_real("1e-99999999999999999999999") == 0);
}

TEST_CASE("only a whole decimal number within the type's range is a number") {
  for (const char* text :
       {"", "-", ".", "+1", "1e", "1e+", "1e+-2", "e1", "1.2.3", "1,5", " 1", "0x1", "inf", "nan"})
    CHECK_FALSE(parse_real(text));
  CHECK_FALSE(parse_number<double>("1e309"));
  CHECK_FALSE(parse_number<float>("-1e39"));
  CHECK(parse_number<float>("0.1") == 0.1F);
}

TEST_CASE("a real number is written with the fewest digits, in the shorter notation") {
  CHECK(concat(0.0, ' ', -0.0, ' ', 100.0, ' ', 0.1F, ' ', -1.25) == "0 -0 100 0.1 -1.25");
  CHECK(concat(0.1 + 0.2, ' ', 1e5, ' ', 0.001, ' ', 1.5e-7) ==
        "0.30000000000000004 1e+05 0.001 1.5e-07");
  CHECK(concat(1e300, ' ', -HUGE_VAL, ' ', std::nan("")) == "1e+300 -inf nan");
}

TEST_CASE("every finite number reads back from its text") {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    std::uint64_t bits = 0;
    for (int byte = 0; byte < 8; ++byte) bits = bits << 8 | random.byte();
    const auto wide = std::bit_cast<double>(bits);
    const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (std::isfinite(wide) && parse_number<double>(concat(wide)) != wide) FAIL(concat(wide));
    if (std::isfinite(narrow) && parse_number<float>(concat(narrow)) != narrow)
      FAIL(concat(narrow));
  }
  CHECK(parse_number<float>(concat(FLT_MAX)) == FLT_MAX);
  CHECK(parse_number<double>(concat(DBL_MAX)) == DBL_MAX);
}

TEST_CASE("a locale with a decimal comma changes no number") {
  if (std::setlocale(LC_NUMERIC, "de_DE") == nullptr) {
    WARN("skipped, since there is no locale de_DE");
    return;
  }
  const std::string point = std::localeconv()->decimal_point;
  const std::string written = concat(0.1 + 0.2, ' ', 1.5e-7F);
  const auto read = parse_real("0.30000000000000004");
  std::setlocale(LC_NUMERIC, "C");
  CHECK(point == ",");
  CHECK(written == "0.30000000000000004 1.5e-07");
  CHECK(read == 0.1 + 0.2);
}

}  // namespace
}  // namespace asset::test
