#include "image/png_unfilter.hpp"

#include <cstdlib>
#include <cstring>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/png_unfilter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "image/png_paeth-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Each byte depends on the one a pixel before, so a vector holds the `Lanes` channels of one pixel.
template <std::size_t Lanes>
void unfilter_by_pixel(PngFilter filter, const std::uint8_t* filtered, const std::uint8_t* above,
                       std::uint8_t* out, std::size_t length, std::size_t step) {
  const hn::CappedTag<std::uint8_t, Lanes> d;
  for (std::size_t channel = 0; channel < step; channel += hn::Lanes(d)) {
    auto left = hn::Zero(d);
    auto corner = hn::Zero(d);
    const auto undo = [&](auto predict) HWY_ATTR {
      for (std::size_t at = channel; at < length; at += step) {
        const auto up = hn::LoadU(d, above + at);
        left = hn::Add(hn::LoadU(d, filtered + at), predict(up));
        hn::StoreU(left, d, out + at);
        corner = up;
      }
    };
    if (filter == PngFilter::sub) {
      undo([&](auto /*up*/) HWY_ATTR { return left; });
    } else if (filter == PngFilter::average) {
      undo([&](auto up) HWY_ATTR {
        return hn::Sub(hn::AverageRound(left, up), hn::And(hn::Xor(left, up), hn::Set(d, 1)));
      });
    } else {
      undo([&](auto up) HWY_ATTR { return paeth(left, up, corner); });
    }
  }
}

void unfilter(PngFilter filter, const std::uint8_t* filtered, const std::uint8_t* above,
              std::uint8_t* out, std::size_t length, std::size_t step) {
  if (filter == PngFilter::none) {
    std::memmove(out, filtered, length);
  } else if (filter == PngFilter::up) {
    const hn::CappedTag<std::uint8_t, 32> d;
    std::size_t at = 0;
    for (; at + hn::Lanes(d) <= length; at += hn::Lanes(d)) {
      hn::StoreU(hn::Add(hn::LoadU(d, filtered + at), hn::LoadU(d, above + at)), d, out + at);
    }
    for (; at < length; ++at) out[at] = static_cast<std::uint8_t>(filtered[at] + above[at]);
  } else if (step == 4) {
    unfilter_by_pixel<4>(filter, filtered, above, out, length, 4);
  } else {
    unfilter_by_pixel<1>(filter, filtered, above, out, length, step);
  }
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace asset {

HWY_EXPORT(unfilter);

void unfilter_png_row(PngFilter filter, const std::uint8_t* filtered, const std::uint8_t* above,
                      std::uint8_t* out, std::size_t length, std::size_t step) {
  HWY_DYNAMIC_DISPATCH(unfilter)(filter, filtered, above, out, length, step);
}

}  // namespace asset
#endif
