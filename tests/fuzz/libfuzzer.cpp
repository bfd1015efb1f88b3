// The entry points of asset_fuzz. ASSET_FUZZ_TARGET names the target, and ASSET_FUZZ_SEEDS the
// folder that seeds.py wrote.

#include <algorithm>
#include <cstdlib>
#include <random>

#include "core/text.hpp"
#include "fuzz/targets.hpp"

namespace asset::fuzz {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  expect(value != nullptr, concat(name, " is set"));
  return value;
}

const Target& chosen_target() {
  const auto found = std::find_if(targets().begin(), targets().end(), [](const Target& each) {
    return each.name == variable("ASSET_FUZZ_TARGET");
  });
  expect(found != targets().end(), "ASSET_FUZZ_TARGET names a target");
  return *found;
}

// Changes at random seldom leave a text well-formed, or hit the end of a range. These do.
class Mutator {
 public:
  Mutator(std::string& file, unsigned seed) : file_(file), random_(seed) {}

  [[nodiscard]] bool mutate() {
    if (file_.size() < 8 || below(3) == 0) return false;
    if (file_.substr(0, 64).find('\0') != std::string::npos) return below(2) == 0 && set_field();
    switch (below(4)) {
      case 0: return swap_word();
      case 1: return move_line();
      default: return set_number();
    }
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  std::int64_t edge() {
    const std::int64_t near_power = (std::int64_t{1} << below(below(2) == 0 ? 17 : 34)) - 1 +
                                    static_cast<std::int64_t>(below(3));
    return below(4) == 0 ? -near_power : near_power;
  }

  bool set_field() {
    const std::size_t length = below(2) == 0 ? 2 : 4;
    const std::size_t at = below(file_.size() - length + 1);
    const bool big_endian = below(2) == 0;
    const std::int64_t value = edge();
    for (std::size_t i = 0; i < length; ++i)
      file_[at + (big_endian ? length - 1 - i : i)] = static_cast<char>(value >> 8 * i);
    return true;
  }

  /// The start and the length of some run of these letters.
  std::pair<std::size_t, std::size_t> some_run(std::string_view letters) {
    std::size_t at = file_.find_first_of(letters, below(file_.size()));
    if (at == std::string::npos) return {0, 0};
    at = file_.find_last_not_of(letters, at) + 1;
    return {at, std::min(file_.find_first_not_of(letters, at), file_.size()) - at};
  }

  bool set_number() {
    constexpr const char* odd[] = {
        "0",    "0.001", "0.5",   "1e-30", "1e6",     "1e8",       "1e9",
        "-1e9", "1e38",  "1e300", "nan",   "3600000", "268435455", "9223372036854775807"};
    const auto [at, length] = some_run("-.0123456789");
    file_.replace(at, length, below(3) == 0 ? odd[below(std::size(odd))] : concat(edge()));
    return length != 0;
  }

  bool swap_word() {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const auto [from, from_length] = some_run(letters);
    const auto [at, length] = some_run(letters);
    file_.replace(at, length, file_.substr(from, from_length));
    return length != 0;
  }

  bool move_line() {
    const auto line_start = [&] { return file_.rfind('\n', below(file_.size())) + 1; };
    const std::size_t from = line_start();
    const std::size_t to = line_start();
    const std::string line = file_.substr(from, file_.find('\n', from) + 1 - from);
    if (below(2) == 0) {
      file_.insert(to, line);
    } else {
      file_.erase(from, line.size());
    }
    return true;
  }

  std::string& file_;
  std::mt19937 random_;
};

}  // namespace
}  // namespace asset::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                    unsigned seed) {
  std::string file(reinterpret_cast<const char*>(data), size);
  if (!asset::fuzz::Mutator(file, seed).mutate() || file.size() > room)
    return LLVMFuzzerMutate(data, size, room);
  std::ranges::copy(file, data);
  return file.size();
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace asset::fuzz;
  static const Target& target = chosen_target();
  static const Surroundings surroundings(variable("ASSET_FUZZ_SEEDS"));
  const auto input = std::as_bytes(std::span(data, size));
  try_input(target, surroundings, {input.begin(), input.end()});
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
