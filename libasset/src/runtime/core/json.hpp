#pragma once

#include <array>
#include <asset/core/result.hpp>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace asset {

enum class JsonKind : std::uint8_t { absent, null, boolean, number, string, array, object };

/// `typed` files, which people write, may hold comments and trailing commas.
enum class JsonSyntax : std::uint8_t { strict, typed };

/// A parsed file: its values in one flat list, in file order, each with its line.
struct JsonDocument {
  struct Slice {
    std::uint32_t start;
    std::uint32_t length;
  };
  /// Kept small, because page faults dominate the time to parse a large file.
  struct Node {
    union {
      double number;  ///< Also holds a boolean.
      Slice text;     ///< In `strings`.
      std::uint32_t children;
    };
    Slice key;  ///< In `strings`. For an array item, `start` is its index and `length` is 0.
    std::uint32_t parent;
    std::uint32_t end;  ///< One past its last descendant, so also its next sibling.
    std::uint32_t line;
    JsonKind kind;
  };
  std::string file;
  std::string strings;
  std::vector<Node> nodes;
};

/// `file` is the name used in diagnostics.
[[nodiscard]] Result<JsonDocument> parse_json(std::span<const std::byte> bytes, std::string file,
                                              JsonSyntax syntax);

/// A view of one value. A getter that meets the wrong type or range reports that to the log and
/// returns nothing; on an absent value it reports nothing. So a reader is straight-line code that
/// finds every fault in one pass.
class JsonValue {
 public:
  /// The root. The document and the log must outlive every view.
  JsonValue(const JsonDocument& document, LogSink& log) : document_(&document), log_(&log) {}

  [[nodiscard]] JsonKind kind() const { return absent_ ? JsonKind::absent : node().kind; }
  explicit operator bool() const { return !absent_; }
  /// Its key in the object that holds it.
  [[nodiscard]] std::string_view key() const { return slice(node().key); }
  /// An absent value has the place of the object that lacks it.
  [[nodiscard]] Place place() const;
  void report(const Code& code, std::string cause, std::string remedy = {}) const;
  /// Reports `expected <wanted>, but found <this value>`.
  void report_expected(std::string_view wanted) const;

  /// The member, or an absent value. Takes linear time.
  [[nodiscard]] JsonValue operator[](std::string_view key) const;
  /// The same, but reports a member that an object lacks.
  [[nodiscard]] JsonValue require(std::string_view key) const;
  /// Whether this is an object. Reports anything else that is present.
  [[nodiscard]] bool expect_object() const;
  /// Reports each key that is repeated or not in `known`, with the nearest known one.
  void refuse_unknown_keys(std::span<const std::string_view> known) const;
  void refuse_unknown_keys(std::initializer_list<std::string_view> known) const;

  [[nodiscard]] std::optional<bool> boolean() const;
  [[nodiscard]] std::optional<std::string_view> string() const;
  [[nodiscard]] std::optional<double> number(double min, double max) const;
  template <class Integer>
  [[nodiscard]] std::optional<Integer> integer(Integer min, Integer max) const {
    if (!expect_number(static_cast<double>(min), static_cast<double>(max), true))
      return std::nullopt;
    return static_cast<Integer>(node().number);
  }
  /// The index in `names` of this string.
  [[nodiscard]] std::optional<std::size_t> choice(std::span<const std::string_view> names) const;

  /// A list of exactly `N` numbers.
  template <class Number, std::size_t N>
  [[nodiscard]] std::optional<std::array<Number, N>> tuple(Number min, Number max) const;

  class Children;
  /// An array's values.
  [[nodiscard]] Children items() const;
  /// An object's values, whose keys the user chose. Reports a repeated key.
  [[nodiscard]] Children members() const;

 private:
  [[nodiscard]] const JsonDocument::Node& node() const { return document_->nodes[index_]; }
  [[nodiscard]] std::string_view slice(JsonDocument::Slice part) const {
    if (part.length == 0) return {};
    return {document_->strings.data() + part.start, part.length};
  }
  [[nodiscard]] JsonValue at(std::uint32_t index) const;
  [[nodiscard]] bool expect(JsonKind wanted, std::string_view description) const;
  [[nodiscard]] bool expect_list_of(std::size_t count) const;
  [[nodiscard]] bool expect_number(double min, double max, bool whole) const;
  void report_bad_number(double min, double max, bool whole) const;
  [[nodiscard]] std::string describe() const;

  const JsonDocument* document_;
  LogSink* log_;
  std::uint32_t index_ = 0;
  bool absent_ = false;
};

/// A range of values that is its own iterator.
class JsonValue::Children {
 public:
  Children(JsonValue first, std::uint32_t count) : current_(first), left_(count) {}

  [[nodiscard]] std::size_t size() const { return left_; }
  [[nodiscard]] bool empty() const { return left_ == 0; }
  [[nodiscard]] Children begin() const { return *this; }
  [[nodiscard]] Children end() const { return {current_, 0}; }
  [[nodiscard]] JsonValue operator*() const { return current_; }
  Children& operator++() {
    current_.index_ = current_.node().end;
    --left_;
    return *this;
  }
  bool operator==(const Children& other) const { return left_ == other.left_; }

 private:
  JsonValue current_;
  std::uint32_t left_;
};

template <class Number, std::size_t N>
std::optional<std::array<Number, N>> JsonValue::tuple(Number min, Number max) const {
  if (!expect_list_of(N)) return std::nullopt;
  std::array<Number, N> numbers{};
  std::size_t count = 0;
  for (const JsonValue item : items()) {
    if (item.expect_number(min, max, std::is_integral_v<Number>))
      numbers[count++] = static_cast<Number>(item.node().number);
  }
  return count == N ? std::optional(numbers) : std::nullopt;
}

/// The items of a list, or a lone value as a list of one.
[[nodiscard]] std::vector<JsonValue> one_or_many(JsonValue value);

/// Checks `"format": "libasset.<kind>"` and `"version"`, which a typed file may leave out.
/// Returns false, after reporting why, if the file is of another format or a newer version.
[[nodiscard]] bool expect_format(JsonValue root, std::string_view kind, int newest_version,
                                 JsonSyntax syntax);

}  // namespace asset
