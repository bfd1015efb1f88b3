#include "raster/blend.hpp"

#include <algorithm>
#include <bit>
#include <type_traits>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/blend.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "raster/pixel_lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace asset::raster::HWY_NAMESPACE {

struct ByAlpha {
  template <class V>
  HWY_INLINE V operator()(V source, V target) const {
    const V rest = alpha_twice(hn::Not(source));
    return add_pixels(source, times(target, rest, rest));
  }
};

struct Adding {
  template <class V>
  HWY_INLINE V operator()(V source, V target) const {
    return add_pixels(source, target);
  }
};

struct ByFactors {
  Blend blend;

  template <class V>
  HWY_INLINE V operator()(V source, V target) const {
    return add_pixels(times(source, factor(blend.source, source, target)),
                      times(target, factor(blend.target, source, target)));
  }

  template <class V>
  static HWY_INLINE V alpha_of(V pixels) {
    const V alpha = alpha_twice(pixels);
    return pixels_of(alpha, alpha);
  }

  // Factors come in pairs, of which the second is one minus the first.
  template <class V>
  HWY_INLINE V factor(BlendFactor which, V source, V target) const {
    const V constant = same(source, std::bit_cast<std::uint32_t>(blend.constant));
    const auto number = static_cast<unsigned>(which);
    V plain = same(source, 0);
    switch (static_cast<BlendFactor>(number & ~1U)) {
      case BlendFactor::source_color: plain = source; break;
      case BlendFactor::target_color: plain = target; break;
      case BlendFactor::source_alpha: plain = alpha_of(source); break;
      case BlendFactor::target_alpha: plain = alpha_of(target); break;
      case BlendFactor::constant_color: plain = constant; break;
      case BlendFactor::constant_alpha: plain = alpha_of(constant); break;
      case BlendFactor::source_alpha_saturate:
        plain = hn::Or(alpha_of(hn::Min(source, hn::Not(target))), same(source, 0xFF000000));
        break;
      default: break;
    }
    return number % 2 == 1 ? hn::Not(plain) : plain;
  }
};

/// A `Plain` source is neither tinted nor mirrored.
template <bool Plain, class Combine>
void blend_rows(const BlendJob& shared, Combine combine) {
  // A local copy, since the compiler must assume that byte stores alias the original.
  const BlendJob job = shared;
  constexpr int rows_ahead = 6;
  const int width = job.size.width;
  for (int y = 1; y < std::min(rows_ahead, job.size.height); ++y) {
    prefetch_row(job.target + y * job.target_stride, width);
    prefetch_row(job.source + y * job.source_stride, width);
  }
  const auto tint = std::bit_cast<std::uint32_t>(job.tint);
  for (int y = 0; y < job.size.height; ++y) {
    Rgba* target = job.target + y * job.target_stride;
    const Rgba* source = job.source + y * job.source_stride;
    // A line at a time between the vectors, so that fetching and blending overlap.
    const int ahead = std::min(rows_ahead, job.size.height - 1 - y);
    const Rgba* coming_target = target + ahead * job.target_stride;
    const Rgba* coming_source = source + ahead * job.source_stride;
    prefetch(coming_target + width - 1);
    prefetch(coming_source + width - 1);
    for_each_vector(width, [&](auto d, int x) HWY_ATTR {
      prefetch(coming_target + x);
      prefetch(coming_source + x);
      auto top = !Plain && job.mirrored
                     ? hn::Reverse(d, load_pixels(d, source + (width - x) - hn::Lanes(d)))
                     : load_pixels(d, source + x);
      if (!Plain && tint != UINT32_MAX) top = times(top, hn::Set(d, tint));
      if constexpr (std::is_same_v<Combine, ByAlpha>) {
        // Most of a sprite is empty or opaque, and there the target need not be read.
        if (hn::AllTrue(d, hn::Eq(top, hn::Zero(d)))) return;
        const auto alpha = hn::Set(d, 0xFF000000);
        if (hn::AllTrue(d, hn::Eq(hn::And(top, alpha), alpha)))
          return store_pixels(top, target + x);
      }
      store_pixels(combine(top, load_pixels(d, target + x)), target + x);
    });
  }
}

void blend_any(const BlendJob& job) {
  const Blend factors{job.blend.source, job.blend.target};
  if (factors == Blend::additive()) return blend_rows<false>(job, Adding());
  if (factors != Blend::alpha()) return blend_rows<false>(job, ByFactors{job.blend});
  if (job.tint != no_tint || job.mirrored) return blend_rows<false>(job, ByAlpha());
  blend_rows<true>(job, ByAlpha());
}

}  // namespace asset::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace asset::raster {

HWY_EXPORT(blend_any);

void blend_pixels(const BlendJob& job) { HWY_DYNAMIC_DISPATCH(blend_any)(job); }

}  // namespace asset::raster
#endif
