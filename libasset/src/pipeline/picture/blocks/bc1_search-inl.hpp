// The search for a BC1 block's endpoints. One block per SIMD lane.
//
// The texels are projected on a line, and cut into clusters by a ruler of evenly spaced colours
// laid along it. Each cut gives endpoints by least squares. The first rulers lie along the
// principal axis; later ones are small shifts of the best endpoints so far.

#if defined(ASSET_BC1_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSET_BC1_SEARCH_INL
#undef ASSET_BC1_SEARCH_INL
#else
#define ASSET_BC1_SEARCH_INL
#endif

#include <array>
#include <span>

#include "pipeline/picture/blocks/bc1_fit-inl.hpp"
#include "pipeline/picture/blocks/bc1_plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

/// Both pairs are 0 for a hidden texel, which therefore drops out of every sum.
struct Texel {
  Ints red_blue;
  Ints green_one;
};
using Texels = std::array<Texel, 16>;

HWY_INLINE hn::Mask<IntTag> is_hidden(const Texel& texel) { return texel.green_one == ints(0); }

HWY_INLINE Ints add_where(hn::Mask<IntTag> mask, Ints sum, Ints value) {
#if HWY_TARGET <= HWY_AVX3  // One instruction with mask registers, but a slow blend without.
  return hn::IfThenElse(mask, sum + value, sum);
#else
  return sum + hn::IfThenElseZero(mask, value);
#endif
}

HWY_INLINE Texel sum_of(const Texels& texels) {
  Texel sum{ints(0), ints(0)};
  for (const Texel& texel : texels) {
    sum = {sum.red_blue + texel.red_blue, sum.green_one + texel.green_one};
  }
  return sum;
}

HWY_INLINE Cluster to_cluster(Ints red_blue, Ints green_one) {
  return {to_reals(high_of(green_one)),
          {to_reals(low_of(red_blue)), to_reals(low_of(green_one)), to_reals(high_of(red_blue))}};
}

HWY_INLINE Reals dot(const Color& a, const Color& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// For each pair of channels, the sum of their products.
using Products = std::array<std::array<Ints, 3>, 3>;

HWY_INLINE Products products_of(const Texels& texels) {
  Ints rr = ints(0), rg = rr, rb = rr, gg = rr, gb = rr, bb = rr;
  for (const Texel& texel : texels) {
    const Ints r = low_of(texel.red_blue);
    const Ints g = low_of(texel.green_one);
    const Ints b = high_of(texel.red_blue);
    rr = rr + pair_dot(r, r);
    rg = rg + pair_dot(r, g);
    rb = rb + pair_dot(r, b);
    gg = gg + pair_dot(g, g);
    gb = gb + pair_dot(g, b);
    bb = bb + pair_dot(b, b);
  }
  return {{{rr, rg, rb}, {rg, gg, gb}, {rb, gb, bb}}};
}

/// The greatest variance of a channel, times the square of the count.
HWY_INLINE Reals greatest_variance(const Products& products, const Cluster& all) {
  Reals most = reals(0);
  for (int c = 0; c < 3; ++c) {
    most = hn::Max(most, to_reals(products[c][c]) * all.count - all.sum[c] * all.sum[c]);
  }
  return most;
}

/// The direction in which the texels vary most, in whole numbers of up to 1,024; 0 if they do not.
HWY_INLINE Color principal_axis(const Products& products, const Cluster& all) {
  std::array<Color, 3> covariance;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      covariance[i][j] = to_reals(products[i][j]) * all.count - all.sum[i] * all.sum[j];
    }
  }

  // Power iteration, from the row of the channel that varies most. Four factors fit in a float.
  Color axis = covariance[0];
  Reals most = covariance[0][0];
  for (int i = 1; i < 3; ++i) {
    const Choice wider = covariance[i][i] > most;
    for (int c = 0; c < 3; ++c) axis[c] = hn::IfThenElse(wider, covariance[i][c], axis[c]);
    most = hn::Max(most, covariance[i][i]);
  }
  for (int round = 0; round < 3; ++round) {
    axis = {dot(covariance[0], axis), dot(covariance[1], axis), dot(covariance[2], axis)};
  }
  const Reals longest = hn::Max(hn::Max(hn::Abs(axis[0]), hn::Abs(axis[1])), hn::Abs(axis[2]));
  const Reals scale = reals(1024) / hn::Max(longest, reals(1));
  for (Reals& part : axis) part = hn::Floor(part * scale + reals(0.5F));
  return axis;
}

/// Where each texel lies along a line, and the segment that the rulers are relative to.
struct Line {
  std::array<Ints, 16> places;
  Reals from;
  Reals length;
};

HWY_INLINE void project(const Texels& texels, const Color& axis, Line& line) {
  const Ints red_blue = pair_of(to_ints(axis[0]), to_ints(axis[2]));
  const Ints green = low_of(to_ints(axis[1]));
  for (int i = 0; i < 16; ++i) {
    line.places[i] = pair_dot(texels[i].red_blue, red_blue) + pair_dot(texels[i].green_one, green);
  }
}

/// The minimum and maximum position of the visible texels strictly between two bounds.
HWY_INLINE std::array<Ints, 2> extent_of(const Texels& texels, const Line& line, Ints above,
                                         Ints below) {
  Ints least = below;
  Ints most = above;
  for (int i = 0; i < 16; ++i) {
    const Ints place = line.places[i];
    const auto hidden = is_hidden(texels[i]);
    least = hn::Min(least, hn::IfThenElse(hn::AndNot(hidden, place > above), place, below));
    most = hn::Max(most, hn::IfThenElse(hn::AndNot(hidden, place < below), place, above));
  }
  return {least, most};
}

class EndSearch {
 public:
  HWY_INLINE EndSearch(const Texels& texels, bool has_three_color_mode)
      : texels_(texels), total_(sum_of(texels)), has_three_color_mode_(has_three_color_mode) {}

  HWY_INLINE const Fit& run(const Bc1Plan& plan) {
    const Cluster all = to_cluster(total_.red_blue, total_.green_one);
    // Only three-colour mode has a transparent code.
    const Choice has_holes = all.count < reals(has_three_color_mode_ ? 16 : 0);
    finest_step_ = hn::IfThenElse(has_holes, reals(three_color_step), reals(four_color_step));

    const Products products = products_of(texels_);
    exact_error_ = hn::Neg(to_reals(products[0][0] + products[1][1] + products[2][2]));
    const Reals variance = greatest_variance(products, all);
    const Color black{reals(0), reals(0), reals(0)};
    best_ = {black, black, finest_step_, reals(1e9F)};
    // The tables are slow to read, and of no use to a block that varies more than rounding does.
    const Choice nearly_flat = variance <= all.count * all.count * reals(2);
    if (!hn::AllFalse(RealTag(), nearly_flat)) {
      keep_better(best_, fit_flat(all, 3), hn::AndNot(has_holes, nearly_flat));
      if (has_three_color_mode_) keep_better(best_, fit_flat(all, 2), nearly_flat);
    }
    const Choice varied = variance > reals(0);
    if (hn::AllFalse(RealTag(), varied)) return best_;

    project(texels_, principal_axis(products, all), line_);
    const auto [least, most] = extent_of(texels_, line_, ints(-(1 << 20)), ints(1 << 20));
    line_.from = to_reals(least);
    line_.length = to_reals(most - least);
    try_starts(plan.starts, varied);
    if (!plan.few_color_starts.empty()) {
      const auto [second, last_but_one] = extent_of(texels_, line_, least, most);
      try_starts(plan.few_color_starts,
                 hn::And(varied, to_reals(second) >= to_reals(last_but_one)));
      try_starts(plan.two_color_starts, hn::And(varied, to_reals(second) > to_reals(last_but_one)));
    }

    for (const Ruler& shift : plan.shifts) {
      if (are_exact(varied)) break;
      Color axis;
      for (int c = 0; c < 3; ++c) axis[c] = best_.second[c] - best_.first[c];
      project(texels_, axis, line_);
      line_.from = dot(best_.first, axis);
      line_.length = dot(axis, axis);
      try_ruler(shift, best_.step, varied);
    }
    return best_;
  }

 private:
  // Work is skipped only where it could change no block, so that none depends on its neighbours.
  [[nodiscard]] HWY_INLINE bool are_exact(Choice blocks) const {
    return hn::AllFalse(RealTag(), hn::And(blocks, best_.error > exact_error_));
  }

  HWY_INLINE void try_starts(std::span<const Ruler> rulers, Choice blocks) {
    for (const Ruler& ruler : rulers) {
      if (are_exact(blocks)) return;
      if (ruler.three_colors && !has_three_color_mode_) continue;
      try_ruler(ruler, ruler.three_colors ? reals(three_color_step) : finest_step_, blocks);
    }
  }

  HWY_NOINLINE void try_ruler(const Ruler& ruler, Reals step, Choice blocks) {
    const Reals start = line_.from + line_.length * reals(ruler.from);
    const Reals stride = line_.length * reals(ruler.to - ruler.from) * step;
    // The sums of the texels beyond each of the three cuts, between those of all and of none.
    const Texel none{ints(0), ints(0)};
    std::array<Texel, 5> beyond{total_, none, none, none, none};
    const std::array cuts{to_ints(start + stride * reals(0.5F)),
                          to_ints(start + stride * reals(1.5F)),
                          to_ints(start + stride * reals(2.5F))};
    HWY_UNROLL(2)
    for (int i = 0; i < 16; ++i) {
      HWY_UNROLL(3)
      for (int k = 1; k < 4; ++k) {
        const auto past = line_.places[i] > cuts[k - 1];
        beyond[k].red_blue = add_where(past, beyond[k].red_blue, texels_[i].red_blue);
        beyond[k].green_one = add_where(past, beyond[k].green_one, texels_[i].green_one);
      }
    }
    Clusters clusters;
    HWY_UNROLL(4)
    for (int k = 0; k < 4; ++k) {
      clusters[k] = to_cluster(beyond[k].red_blue - beyond[k + 1].red_blue,
                               beyond[k].green_one - beyond[k + 1].green_one);
    }
    keep_better(best_, fit_ends(clusters, step), blocks);
  }

  const Texels& texels_;
  Texel total_;
  Reals finest_step_;
  Reals exact_error_;
  Line line_;
  Fit best_;
  bool has_three_color_mode_;
};

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
