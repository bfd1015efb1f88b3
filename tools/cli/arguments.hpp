#pragma once

#include <asset/core/result.hpp>
#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace asset::cli {

/// What the user typed, by the name of the flag (`--padding`) or operand (`ATLAS`).
class Arguments {
 public:
  void set(const std::string& name, std::vector<std::string> values) {
    values_[name] = std::move(values);
  }

  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
  [[nodiscard]] std::span<const std::string> all(std::string_view name) const;
  /// The last value given, or `fallback`.
  [[nodiscard]] std::string text(std::string_view name, std::string_view fallback = {}) const;
  [[nodiscard]] std::filesystem::path path(std::string_view name) const;

  // These fail with `codes::usage`, naming the flag and the value.
  [[nodiscard]] Result<std::int64_t> integer(std::string_view name, std::int64_t least,
                                             std::int64_t most, std::int64_t fallback) const;
  [[nodiscard]] Result<double> number(std::string_view name, double least, double most,
                                      double fallback) const;
  /// The value's position in `choices`.
  [[nodiscard]] Result<std::size_t> choice(std::string_view name,
                                           std::span<const std::string_view> choices,
                                           std::size_t fallback) const;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

}  // namespace asset::cli
