#include "pipeline/picture/png/png_filter.hpp"

#include <cstring>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pipeline/picture/png/png_filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "image/png_paeth-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Filters whole vectors from `at` on, and returns where it stopped.
template <class Tag>
std::size_t filter_vectors(Tag d, PngFilter filter, const std::uint8_t* row,
                           const std::uint8_t* above, std::uint8_t* out, std::size_t at,
                           std::size_t length, std::size_t step) {
  for (; at + hn::Lanes(d) <= length; at += hn::Lanes(d)) {
    const auto left = hn::LoadU(d, row + at - step);
    const auto up = hn::LoadU(d, above + at);
    const auto predicted = filter == PngFilter::sub ? left
                           : filter == PngFilter::up
                               ? up
                               : paeth(left, up, hn::LoadU(d, above + at - step));
    hn::StoreU(hn::Sub(hn::LoadU(d, row + at), predicted), d, out + at);
  }
  return at;
}

void filter_row(PngFilter filter, const std::uint8_t* row, const std::uint8_t* above,
                std::uint8_t* out, std::size_t length, std::size_t step) {
  if (filter == PngFilter::none) {
    std::memcpy(out, row, length);
    return;
  }
  for (std::size_t at = 0; at < step; ++at) {
    out[at] = static_cast<std::uint8_t>(row[at] - (filter == PngFilter::sub ? 0 : above[at]));
  }
  const std::size_t tail =
      filter_vectors(hn::ScalableTag<std::uint8_t>(), filter, row, above, out, step, length, step);
  filter_vectors(hn::CappedTag<std::uint8_t, 1>(), filter, row, above, out, tail, length, step);
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace asset {

HWY_EXPORT(filter_row);

void filter_png_row(PngFilter filter, const std::uint8_t* row, const std::uint8_t* above,
                    std::uint8_t* out, std::size_t length, std::size_t step) {
  HWY_DYNAMIC_DISPATCH(filter_row)(filter, row, above, out, length, step);
}

}  // namespace asset
#endif
