#include "cli/arguments.hpp"

#include "core/text.hpp"
#include "pipeline/base/job/values.hpp"

namespace asset::cli {
namespace {

template <class Value>
Result<Value> named(std::string_view flag, Result<Value> parsed) {
  if (!parsed) return for_flag(flag, parsed.error());
  return parsed;
}

}  // namespace

std::span<const std::string> Arguments::all(std::string_view name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) return {};
  return found->second;
}

std::string Arguments::text(std::string_view name, std::string_view fallback) const {
  const auto values = all(name);
  return values.empty() ? std::string(fallback) : values.back();
}

std::filesystem::path Arguments::path(std::string_view name) const {
  return path_from_utf8(text(name));
}

Result<std::int64_t> Arguments::integer(std::string_view name, std::int64_t least,
                                        std::int64_t most, std::int64_t fallback) const {
  return has(name) ? named(name, parse_integer(text(name), least, most)) : fallback;
}

Result<double> Arguments::number(std::string_view name, double least, double most,
                                 double fallback) const {
  return has(name) ? named(name, parse_real(text(name), least, most)) : fallback;
}

Result<std::size_t> Arguments::choice(std::string_view name,
                                      std::span<const std::string_view> choices,
                                      std::size_t fallback) const {
  return has(name) ? named(name, parse_choice(text(name), choices)) : fallback;
}

}  // namespace asset::cli
