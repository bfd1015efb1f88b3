#pragma once

// Stands in for Highway when the runtime is built without it: the operations that the runtime's
// kernels use, on vectors of one lane, which are plain numbers. The results are the same.

#include <bit>
#include <cstddef>

#include "core/hints.hpp"

#define HWY_SCALAR 1
#define HWY_TARGET HWY_SCALAR
#define HWY_NAMESPACE scalar
#define HWY_ONCE 1
#define HWY_ATTR
#define HWY_INLINE ASSET_FORCE_INLINE
#define HWY_BEFORE_NAMESPACE() static_assert(true)
#define HWY_AFTER_NAMESPACE() static_assert(true)
#define HWY_EXPORT(function) static_assert(true)
#define HWY_DYNAMIC_DISPATCH(function) (scalar::function)

// clang-format off
namespace asset::no_highway::scalar {

template <class T> struct Tag { using Lane = T; };
template <class T, std::size_t MaxLanes> using CappedTag = Tag<T>;
template <class T, class D> using Rebind = Tag<T>;
template <class V> using DFromV = Tag<V>;
template <class D> using Vec = typename D::Lane;

template <class D> constexpr std::size_t Lanes(D) { return 1; }
template <class D> constexpr std::size_t MaxLanes(D) { return 1; }

template <class D> Vec<D> Zero(D) { return 0; }
template <class D, class T> Vec<D> Set(D, T value) { return static_cast<Vec<D>>(value); }
template <class D, class T> Vec<D> Iota(D, T first) { return static_cast<Vec<D>>(first); }
template <class D, class V> Vec<D> ConvertTo(D, V v) { return static_cast<Vec<D>>(v); }
template <class D, class V> Vec<D> BitCast(D, V v) { return std::bit_cast<Vec<D>>(v); }
template <class D, class V> V Reverse(D, V v) { return v; }
template <class V> V GetLane(V v) { return v; }

template <class D> Vec<D> Load(D, const Vec<D>* from) { return *from; }
template <class D> Vec<D> LoadU(D, const Vec<D>* from) { return *from; }
template <class D> void Store(Vec<D> v, D, Vec<D>* to) { *to = v; }
template <class D> void StoreU(Vec<D> v, D, Vec<D>* to) { *to = v; }

template <class V> V Add(V a, V b) { return static_cast<V>(a + b); }
template <class V> V Sub(V a, V b) { return static_cast<V>(a - b); }
template <class V> V Mul(V a, V b) { return static_cast<V>(a * b); }
template <class V> V SaturatedSub(V a, V b) { return a > b ? Sub(a, b) : V{0}; }
template <class V> V AverageRound(V a, V b) { return static_cast<V>((a + b + 1) / 2); }
// These two return `b` for a NaN.
template <class V> V Min(V a, V b) { return a < b ? a : b; }
template <class V> V Max(V a, V b) { return a > b ? a : b; }

template <class V> V Not(V v) { return static_cast<V>(~v); }
template <class V> V And(V a, V b) { return static_cast<V>(a & b); }
template <class V> V Or(V a, V b) { return static_cast<V>(a | b); }
template <class V> V Xor(V a, V b) { return static_cast<V>(a ^ b); }
template <int Bits, class V> V ShiftLeft(V v) { return static_cast<V>(v << Bits); }
template <int Bits, class V> V ShiftRight(V v) { return static_cast<V>(v >> Bits); }

// A mask is a bool.
template <class V> bool Eq(V a, V b) { return a == b; }
template <class D> bool AllTrue(D, bool mask) { return mask; }
template <class V> V IfThenElse(bool mask, V yes, V no) { return mask ? yes : no; }
inline bool AndNot(bool excluded, bool mask) { return !excluded && mask; }

}  // namespace asset::no_highway::scalar
// clang-format on

// An alias, so that nothing clashes with a Highway that the game links.
namespace hwy = asset::no_highway;
