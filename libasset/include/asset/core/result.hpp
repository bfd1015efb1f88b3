#pragma once

#include <asset/core/diagnostic.hpp>
#include <asset/core/shared_owner.hpp>
#include <cassert>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace asset {

/// Why a call failed. Cheap to copy; one made from a code alone allocates nothing.
class Error {
 public:
  Error(const Code& code) noexcept : code_(code) {}
  Error(const Code& code, Place place, std::string cause, std::string remedy = {});
  /// Several faults at once. Requires that `found` has errors.
  explicit Error(const DiagnosticList& found);

  /// The code of the first fault.
  [[nodiscard]] const Code& code() const noexcept { return code_; }
  [[nodiscard]] std::vector<Diagnostic> diagnostics() const;
  /// Returns a copy in which each diagnostic without a file name has `file`.
  [[nodiscard]] Error in_file(const std::string& file) const;
  void write_to(LogSink& log) const;

 private:
  Error(const Code& code, std::vector<Diagnostic> details);

  Code code_;
  const std::vector<Diagnostic>* details_ = nullptr;
  SharedOwner owner_;
};

/// One line per diagnostic.
[[nodiscard]] std::string to_string(const Error& error);

namespace detail {
// These write to the standard error stream and call `std::abort`.
[[noreturn]] void abort_without_value(const Error& error) noexcept;
[[noreturn]] void abort_without_error() noexcept;
}  // namespace detail

template <class T>
class Result;

/// Success, or an error.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() noexcept {}  // Not defaulted, so that `return {};` need not zero an unused Error.
  Result(Error error) noexcept : error_(std::move(error)) {}

  [[nodiscard]] bool ok() const noexcept { return !error_.has_value(); }
  explicit operator bool() const noexcept { return ok(); }

  /// On failure, prints the diagnostics and aborts.
  void value() const noexcept {
    if (error_) detail::abort_without_value(*error_);
  }
  /// Aborts if there is none.
  [[nodiscard]] const Error& error() const noexcept {
    if (!error_) detail::abort_without_error();
    return *error_;
  }

 private:
  std::optional<Error> error_;
};

/// A value, or an error. Test it first to handle a failure: on one, `value()`, `*` and `->` print
/// the diagnostics and abort, in every build type.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(const T& value) : value_(std::in_place, value) {}
  Result(T&& value) : value_(std::in_place, std::move(value)) {}
  Result(Error error) noexcept : status_(std::move(error)) {}

  [[nodiscard]] bool ok() const noexcept { return status_.ok(); }
  explicit operator bool() const noexcept { return ok(); }

  [[nodiscard]] T& value() & noexcept { return **this; }
  [[nodiscard]] const T& value() const& noexcept { return **this; }
  /// Returns by value, so that a reference or a range-for over it cannot dangle.
  [[nodiscard]] T value() && { return std::move(**this); }

  [[nodiscard]] T& operator*() & noexcept { return *operator->(); }
  [[nodiscard]] const T& operator*() const& noexcept { return *operator->(); }
  [[nodiscard]] T&& operator*() && noexcept { return std::move(*operator->()); }
  [[nodiscard]] T* operator->() noexcept {
    status_.value();
    return value_.operator->();
  }
  [[nodiscard]] const T* operator->() const noexcept {
    status_.value();
    return value_.operator->();
  }
  /// Aborts if there is none.
  [[nodiscard]] const Error& error() const noexcept { return status_.error(); }

 private:
  // Not a variant, which takes several times as long to compile.
  std::optional<T> value_;
  Result<void> status_;
};

}  // namespace asset
