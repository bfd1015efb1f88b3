// The search for a BC1 block's ends. One block a lane.
//
// The texels are projected on a line, and cut into clusters by a ruler of evenly spaced colours
// laid along it. Each cut gives ends by least squares. The first rulers lie along the principal
// axis; later ones are small shifts of the best ends so far.

#if defined(ASSET_BC1_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSET_BC1_SEARCH_INL
#undef ASSET_BC1_SEARCH_INL
#else
#define ASSET_BC1_SEARCH_INL
#endif

#include <array>
#include <span>

#include "pipeline/encode/bc1_fit-inl.hpp"
#include "pipeline/encode/bc1_plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

/// Both pairs are 0 for a hidden texel, which so drops out of every sum.
struct Texel {
  Ints red_blue;
  Ints green_one;
};
using Texels = std::array<Texel, 16>;

HWY_INLINE hn::Mask<IntTag> is_hidden(const Texel& texel) { return texel.green_one == ints(0); }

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

/// The direction in which the texels vary most, in whole numbers of up to 1,024; 0 if they do not.
HWY_INLINE Color principal_axis(const Texels& texels, const Cluster& all) {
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
  const std::array<std::array<Ints, 3>, 3> products{{{rr, rg, rb}, {rg, gg, gb}, {rb, gb, bb}}};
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

/// Where each texel lies along a line, and the stretch of it that rulers are measured by.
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

/// Stretches the line over the texels, and tells in which blocks none lies between its ends.
HWY_INLINE Choice span_texels(const Texels& texels, Line& line) {
  Ints least = ints(1 << 20);
  Ints most = ints(-(1 << 20));
  for (int i = 0; i < 16; ++i) {
    least = hn::IfThenElse(is_hidden(texels[i]), least, hn::Min(least, line.places[i]));
    most = hn::IfThenElse(is_hidden(texels[i]), most, hn::Max(most, line.places[i]));
  }
  line.from = to_reals(least);
  line.length = to_reals(most - least);
  auto between = hn::FirstN(IntTag(), 0);
  for (int i = 0; i < 16; ++i) {
    const auto inside = hn::And(line.places[i] > least, line.places[i] < most);
    between = hn::Or(between, hn::AndNot(is_hidden(texels[i]), inside));
  }
  return hn::RebindMask(RealTag(), hn::Not(between));
}

class EndSearch {
 public:
  HWY_INLINE EndSearch(const Texels& texels, bool has_three_color_mode)
      : texels_(texels), total_(sum_of(texels)), has_three_color_mode_(has_three_color_mode) {}

  HWY_INLINE const Fit& run(const Bc1Plan& plan) {
    const Cluster all = to_cluster(total_.red_blue, total_.green_one);
    const Choice every = hn::FirstN(RealTag(), hn::Lanes(RealTag()));
    // Only three-colour mode has a transparent code.
    const Choice has_holes = all.count < reals(has_three_color_mode_ ? 16 : 0);
    finest_step_ = hn::IfThenElse(has_holes, reals(three_color_step), reals(four_color_step));

    best_ = fit_flat(all, 3);
    best_.error = hn::IfThenElse(has_holes, reals(1e9F), best_.error);
    if (has_three_color_mode_) keep_better(best_, fit_flat(all, 2), every);

    project(texels_, principal_axis(texels_, all), line_);
    const Choice two_colors = span_texels(texels_, line_);
    const Choice varied = line_.length > reals(0);
    if (hn::AllFalse(RealTag(), varied)) return best_;
    try_starts(plan.starts, varied);
    try_starts(plan.two_color_starts, hn::And(varied, two_colors));

    for (const Ruler& shift : plan.shifts) {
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
  HWY_INLINE void try_starts(std::span<const Ruler> rulers, Choice blocks) {
    if (hn::AllFalse(RealTag(), blocks)) return;
    for (const Ruler& ruler : rulers) {
      if (ruler.three_colors && !has_three_color_mode_) continue;
      try_ruler(ruler, ruler.three_colors ? reals(three_color_step) : finest_step_, blocks);
    }
  }

  HWY_NOINLINE void try_ruler(const Ruler& ruler, Reals step, Choice blocks) {
    const Reals start = line_.from + line_.length * reals(ruler.from);
    const Reals stride = line_.length * reals(ruler.to - ruler.from) * step;
    // The sums of the texels beyond each of the three cuts, between those of all and of none.
    std::array<Texel, 5> beyond;
    beyond[0] = total_;
    beyond[4] = {ints(0), ints(0)};
    HWY_UNROLL(3)
    for (int k = 1; k < 4; ++k) {
      const Ints cut = to_ints(start + stride * reals(static_cast<float>(k) - 0.5F));
      Texel sum = beyond[4];
      HWY_UNROLL(16)
      for (int i = 0; i < 16; ++i) {
        const auto past = line_.places[i] > cut;
        sum = {sum.red_blue + hn::IfThenElseZero(past, texels_[i].red_blue),
               sum.green_one + hn::IfThenElseZero(past, texels_[i].green_one)};
      }
      beyond[k] = sum;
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
  Line line_;
  Fit best_;
  bool has_three_color_mode_;
};

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
