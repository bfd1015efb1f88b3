#pragma once

#include <concepts>
#include <type_traits>

namespace asset {

/// Refers to a function of one argument, without owning it. Use it as a parameter only.
template <class Argument>
class Callback {
 public:
  Callback() = default;
  template <std::invocable<Argument> Function>
  requires std::is_class_v<Function> Callback(const Function& function)
  noexcept
      : function_(&function), call_([](const void* erased, Argument argument) {
          (*static_cast<const Function*>(erased))(argument);
        }) {}

  explicit operator bool() const noexcept { return call_ != nullptr; }
  void operator()(Argument argument) const { call_(function_, argument); }

 private:
  const void* function_ = nullptr;
  void (*call_)(const void*, Argument) = nullptr;
};

}  // namespace asset
