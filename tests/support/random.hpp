#pragma once

#include <asset/image/image.hpp>
#include <cstdint>

namespace asset::test {

/// SplitMix64. Unlike the standard distributions, a seed gives the same cases on every platform.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
  }
  /// Both ends included.
  int between(int least, int most) {
    return static_cast<int>(least +
                            static_cast<std::int64_t>(next() % (std::int64_t{most} - least + 1)));
  }
  bool one_in(int count) { return between(1, count) == 1; }
  std::uint8_t byte() { return static_cast<std::uint8_t>(next()); }
  Rgba pixel() { return {byte(), byte(), byte(), byte()}; }
  Image image(Size size) {
    Image noise(size);
    for (Rgba& each : noise.pixels()) each = pixel();
    return noise;
  }

 private:
  std::uint64_t state_;
};

}  // namespace asset::test
