#pragma once

#include <asset/core/diagnostic.hpp>
#include <cassert>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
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
  /// Names `file` in each diagnostic that names none, as those of a parser of bytes do.
  [[nodiscard]] Error in_file(const std::string& file) const;
  void write_to(LogSink& log) const;

 private:
  Code code_;
  std::shared_ptr<const std::vector<Diagnostic>> details_;
};

/// One line a diagnostic.
[[nodiscard]] std::string to_string(const Error& error);

/// A value, or the error that took its place. Reading the wrong one is asserted in debug builds.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(const T& value) : state_(std::in_place_index<0>, value) {}
  Result(T&& value) : state_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) noexcept : state_(std::in_place_index<1>, std::move(error)) {}

  [[nodiscard]] bool ok() const noexcept { return state_.index() == 0; }
  explicit operator bool() const noexcept { return ok(); }

  [[nodiscard]] T& operator*() & noexcept { return *operator->(); }
  [[nodiscard]] const T& operator*() const& noexcept { return *operator->(); }
  [[nodiscard]] T&& operator*() && noexcept { return std::move(*operator->()); }
  [[nodiscard]] T* operator->() noexcept {
    assert(ok());
    return std::get_if<0>(&state_);
  }
  [[nodiscard]] const T* operator->() const noexcept {
    assert(ok());
    return std::get_if<0>(&state_);
  }
  [[nodiscard]] const Error& error() const noexcept {
    assert(!ok());
    return *std::get_if<1>(&state_);
  }

 private:
  std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
 public:
  Result() noexcept {}  // Not defaulted, so that `return {};` need not zero an unused Error.
  Result(Error error) noexcept : error_(std::move(error)) {}

  [[nodiscard]] bool ok() const noexcept { return !error_.has_value(); }
  explicit operator bool() const noexcept { return ok(); }
  [[nodiscard]] const Error& error() const noexcept {
    assert(!ok());
    return *error_;
  }

 private:
  std::optional<Error> error_;
};

}  // namespace asset
