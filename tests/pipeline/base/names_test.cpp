#include "pipeline/base/read/names.hpp"

#include <span>
#include <string>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

TEST_CASE("a glob index finds exactly the names that match one by one") {
  Random random(1);
  const auto text_of = [&](std::span<const std::string_view> parts, int max_parts) {
    std::string text;
    for (int left = random.between(0, max_parts); left > 0; --left)
      text += parts[random.between(0, static_cast<int>(parts.size()) - 1)];
    return text;
  };
  constexpr std::string_view parts[] = {"a", "ab", "b/",  "/", "[", "]",    "é",    "aab",
                                        "*", "**", "**/", "?", "*", "[ab]", "[!a]", "[]a]"};
  std::vector<std::string> names(300);
  for (std::string& name : names) name = text_of(std::span(parts).first(8), 5);
  const GlobIndex index(std::vector<std::string_view>(names.begin(), names.end()));
  std::size_t matches = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const std::string pattern = text_of(parts, 5);
    std::vector<std::uint32_t> expected;
    for (std::uint32_t i = 0; i < names.size(); ++i) {
      if (glob_matches(pattern, names[i])) expected.push_back(i);
    }
    INFO(pattern);
    REQUIRE(index.matches(pattern) == expected);
    matches += expected.size();
  }
  CHECK(matches > 1000);
}

}  // namespace
}  // namespace asset::test
