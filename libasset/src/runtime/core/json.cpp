#include "core/json.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <cmath>
#include <unordered_set>

#include "core/text.hpp"

namespace asset {
namespace {

bool is_plain_key(std::string_view key) {
  return !key.empty() && std::all_of(key.begin(), key.end(), [](char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
  });
}

// Whole numbers in full, where the shortest form would be 1e+06.
std::string format_number(double number) {
  const bool whole = std::abs(number) < 1e18 && number == std::floor(number);
  return whole ? concat(static_cast<std::int64_t>(number)) : concat(number);
}

}  // namespace

JsonValue JsonValue::at(std::uint32_t index) const {
  JsonValue value(*document_, *log_);
  value.index_ = index;
  return value;
}

[[gnu::cold]] Place JsonValue::place() const {
  std::string path;
  for (std::uint32_t index = index_; index != 0; index = document_->nodes[index].parent) {
    const JsonDocument::Node& step = document_->nodes[index];
    const std::string_view name = slice(step.key);
    if (document_->nodes[step.parent].kind == JsonKind::array) {
      path.insert(0, concat('[', step.key.start, ']'));
    } else {
      path.insert(0, is_plain_key(name) ? concat('.', name) : concat('[', in_quotes(name), ']'));
    }
  }
  if (path.starts_with('.')) path.erase(0, 1);
  return {document_->file, node().line, path};
}

[[gnu::cold]] void JsonValue::report(const Code& code, std::string cause,
                                     std::string remedy) const {
  log_->error(code, place(), std::move(cause), std::move(remedy));
}

[[gnu::cold]] std::string JsonValue::describe() const {
  switch (kind()) {
    case JsonKind::boolean: return node().number != 0 ? "true" : "false";
    case JsonKind::number: return format_number(node().number);
    case JsonKind::string: return in_quotes(slice(node().text).substr(0, 80));
    case JsonKind::array: return "a list of " + count_of(node().children, "value");
    case JsonKind::object: return "an object";
    default: return "null";
  }
}

[[gnu::cold]] void JsonValue::report_expected(std::string_view wanted) const {
  report(codes::json_bad_value, concat("expected ", wanted, ", but found ", describe()));
}

bool JsonValue::expect(JsonKind wanted, std::string_view description) const {
  if (!absent_ && kind() != wanted) report_expected(description);
  return kind() == wanted;
}

bool JsonValue::expect_object() const { return expect(JsonKind::object, "an object"); }

bool JsonValue::expect_list_of(std::size_t count) const {
  const bool holds = kind() == JsonKind::array && node().children == count;
  if (!holds && !absent_) report_expected(concat("a list of ", count, " numbers"));
  return holds;
}

JsonValue JsonValue::operator[](std::string_view key) const {
  if (kind() == JsonKind::object) {
    const auto& nodes = document_->nodes;
    for (std::uint32_t child = index_ + 1; child < node().end; child = nodes[child].end) {
      if (slice(nodes[child].key) == key) return at(child);
    }
  }
  JsonValue missing = *this;
  missing.absent_ = true;
  return missing;
}

JsonValue JsonValue::require(std::string_view key) const {
  const JsonValue member = (*this)[key];
  if (!member && kind() == JsonKind::object) {
    report(codes::json_missing_key, concat("the key ", in_quotes(key), " is missing"));
  }
  return member;
}

void JsonValue::refuse_unknown_keys(std::span<const std::string_view> known) const {
  if (kind() != JsonKind::object) return;
  for (const JsonValue member : members()) {
    if (std::find(known.begin(), known.end(), member.key()) != known.end()) continue;
    const std::string nearest = suggest(member.key(), known);
    member.report(codes::json_unknown_key, "unknown key " + in_quotes(member.key()),
                  nearest.empty() ? "the keys here are " + join(known, ", ") : nearest);
  }
}

void JsonValue::refuse_unknown_keys(std::initializer_list<std::string_view> known) const {
  refuse_unknown_keys(std::span(known.begin(), known.size()));
}

std::optional<bool> JsonValue::boolean() const {
  if (!expect(JsonKind::boolean, "true or false")) return std::nullopt;
  return node().number != 0;
}

std::optional<std::string_view> JsonValue::string() const {
  if (!expect(JsonKind::string, "text in quotes")) return std::nullopt;
  return slice(node().text);
}

bool JsonValue::expect_number(double min, double max, bool whole) const {
  if (kind() == JsonKind::number) {
    const double value = node().number;
    if (value >= min && value <= max &&
        (!whole || value == static_cast<double>(static_cast<std::int64_t>(value)))) {
      return true;
    }
  }
  if (!absent_) report_bad_number(min, max, whole);
  return false;
}

// Not inlined, so that checking a valid number builds no strings.
[[gnu::cold]] void JsonValue::report_bad_number(double min, double max, bool whole) const {
  report_expected(concat(whole ? "a whole number" : "a number", " from ", format_number(min),
                         " to ", format_number(max)));
}

std::optional<double> JsonValue::number(double min, double max) const {
  return expect_number(min, max, false) ? std::optional(node().number) : std::nullopt;
}

std::optional<std::size_t> JsonValue::choice(std::span<const std::string_view> names) const {
  const auto text = string();
  if (!text) return std::nullopt;
  const auto found = std::find(names.begin(), names.end(), *text);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  report(codes::json_bad_value,
         concat("expected one of ", join(names, ", "), ", but found ", describe()),
         suggest(*text, names));
  return std::nullopt;
}

JsonValue::Children JsonValue::items() const {
  return {at(index_ + 1), expect(JsonKind::array, "a list") ? node().children : 0};
}

JsonValue::Children JsonValue::members() const {
  if (absent_) return {*this, 0};
  const Children all(at(index_ + 1), expect_object() ? node().children : 0);
  // Baked files list their keys in order, which proves them distinct without a set.
  std::optional<std::string_view> previous;
  bool ascending = true;
  for (const JsonValue member : all) {
    ascending = ascending && (!previous || *previous < member.key());
    previous = member.key();
  }
  if (ascending) return all;
  std::unordered_set<std::string_view> seen;
  for (const JsonValue member : all) {
    if (!seen.insert(member.key()).second) {
      member.report(codes::json_duplicate_key,
                    concat("the key ", in_quotes(member.key()), " stands twice"));
    }
  }
  return all;
}

std::vector<JsonValue> one_or_many(JsonValue value) {
  if (!value) return {};
  if (value.kind() != JsonKind::array) return {value};
  std::vector<JsonValue> items;
  for (const JsonValue item : value.items()) items.push_back(item);
  return items;
}

bool expect_format(JsonValue root, std::string_view kind, int newest_version, JsonSyntax syntax) {
  if (!root.expect_object()) return false;
  const std::string wanted = concat("libasset.", kind);
  const JsonValue format = root["format"];
  if (format || syntax == JsonSyntax::strict) {
    const bool named = format.kind() == JsonKind::string;
    if (!named || format.string() != wanted) {
      root.report(codes::wrong_kind,
                  concat("expected the format ", in_quotes(wanted), ", but found ",
                         named ? in_quotes(*format.string()) : "none"));
      return false;
    }
  }
  const JsonValue stated = syntax == JsonSyntax::strict ? root.require("version") : root["version"];
  if (!stated) return syntax == JsonSyntax::typed;
  const auto version = stated.integer(1, INT32_MAX);
  if (version > newest_version) {
    stated.report(codes::newer_version, concat("this is version ", *version, " of ", wanted,
                                               ", but the newest known is ", newest_version));
  }
  return version && *version <= newest_version;
}

}  // namespace asset
