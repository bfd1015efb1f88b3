#pragma once

#include <asset/core/shared_owner.hpp>
#include <cstddef>
#include <new>
#include <type_traits>

namespace asset {

/// Any function of one argument. It refers to a named function object, which must outlive it, and
/// keeps a temporary one. Keeping allocates only if the captures exceed `inline_bytes` or have a
/// destructor.
template <class Argument>
class Callback {
 public:
  static constexpr std::size_t inline_bytes = 16 * sizeof(void*);

  // Not defaulted, so that `{}` does not fill the storage with zeros.
  Callback() noexcept {}  // NOLINT(modernize-use-equals-default)

  template <class Function,
            class = std::enable_if_t<!std::is_same_v<std::decay_t<Function>, Callback> &&
                                     std::is_invocable_v<Function&, Argument>>>
  Callback(Function&& function) {
    using Stored = std::decay_t<Function>;
    if constexpr (std::is_pointer_v<Stored>) {
      if (const Stored pointer = function) keep_inline<Stored>(pointer);
    } else if constexpr (std::is_lvalue_reference_v<Function>) {
      refer_to(&function);
    } else if constexpr (std::is_trivially_copyable_v<Stored> && sizeof(Stored) <= inline_bytes &&
                         alignof(Stored) <= alignof(std::max_align_t)) {
      keep_inline<Stored>(static_cast<Function&&>(function));
    } else {
      auto* const kept = new Stored(static_cast<Function&&>(function));
      owner_ = SharedOwner(kept);
      refer_to(kept);
    }
  }

  explicit operator bool() const noexcept { return call_ != nullptr; }
  /// Requires a callback that is not empty.
  void operator()(Argument argument) const { call_(storage_, argument); }

 private:
  template <class Stored>
  void keep_inline(Stored function) {
    ::new (static_cast<void*>(storage_)) Stored(static_cast<Stored&&>(function));
    call_ = [](void* storage, Argument argument) {
      (void)(*std::launder(static_cast<Stored*>(storage)))(argument);
    };
  }
  template <class Function>
  void refer_to(Function* function) {
    keep_inline([function](Argument argument) { (void)(*function)(argument); });
  }

  void (*call_)(void*, Argument) = nullptr;
  SharedOwner owner_;
  alignas(std::max_align_t) mutable std::byte storage_[inline_bytes];
};

}  // namespace asset
