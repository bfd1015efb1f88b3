// JSON text to a document, by recursive descent. The text becomes the document's strings, so none
// is copied, and the zero that ends it stops every loop.

#include <algorithm>
#include <asset/core/codes.hpp>
#include <cmath>

#include "core/file_kind.hpp"
#include "core/json.hpp"
#include "core/json_faults.hpp"
#include "core/json_tokens.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace asset {
namespace {

// Every value except the first follows a comma or an opening bracket.
std::size_t max_value_count(std::string_view text) {
  std::uint32_t marks = 0;
  for (const char character : text)
    marks +=
        static_cast<std::uint8_t>((character == ',') | (character == '[') | (character == '{'));
  return std::min<std::size_t>(marks, text.size() / 2) + 1;
}

/// Each `read_` function consumes its token, or returns false with `fault_` set.
class JsonParser {
 public:
  JsonParser(JsonDocument& document, JsonSyntax syntax)
      : document_(document),
        nodes_(document.nodes),
        syntax_(syntax),
        begin_(document.strings.data()),
        end_(begin_ + document.strings.size()),
        next_(begin_) {}

  Result<void> parse() {
    nodes_.reserve(max_value_count(document_.strings));
    skip_whitespace();
    if (!read_value({})) return fault_;
    skip_whitespace();
    if (next_ != end_) stop(JsonExpected::end_of_file);
    return fault_;
  }

 private:
  using Slice = JsonDocument::Slice;

  [[nodiscard]] std::string_view rest() const { return {next_, end_}; }

  void skip_whitespace() {
    token_end_ = next_;
    token_line_ = line_;
    do {
      char* at = next_;
      for (; *at == ' ' || *at == '\n' || *at == '\t' || *at == '\r'; ++at) {
        if (*at == '\n') ++line_;
      }
      next_ = at;
    } while (*next_ == '/' && skip_comment());
  }

  bool skip_comment() {
    const std::string_view comment = syntax_ == JsonSyntax::typed ? json_comment(rest()) : "";
    line_ += static_cast<std::uint32_t>(std::count(comment.begin(), comment.end(), '\n'));
    next_ += comment.size();
    return !comment.empty();
  }

  /// Consumes `mark` and the white space after it, if it comes next.
  bool take(char mark) {
    if (*next_ != mark) return false;
    ++next_;
    skip_whitespace();
    return true;
  }

  bool read_value(Slice key) {
    JsonDocument::Node& node = nodes_.emplace_back();
    node.key = key;
    node.parent = open_;
    node.end = static_cast<std::uint32_t>(nodes_.size());
    node.line = line_;
    switch (*next_) {
      case '[': return read_children(JsonKind::array, ']');
      case '{': return read_children(JsonKind::object, '}');
      case '"':
        node.kind = JsonKind::string;
        if (!read_string()) return false;
        node.text = last_string_;
        return true;
      case 't': node.number = 1; return read_word("true", JsonKind::boolean);
      case 'f': return read_word("false", JsonKind::boolean);
      case 'n': return read_word("null", JsonKind::null);
      default: node.kind = JsonKind::number; return read_number(node.number);
    }
  }

  bool read_word(std::string_view word, JsonKind kind) {
    if (!rest().starts_with(word) || continues_json_word(next_[word.size()]))
      return stop(JsonExpected::value);
    nodes_.back().kind = kind;
    next_ += word.size();
    return true;
  }

  bool read_number(double& value) {
    const JsonNumber number = json_number(next_);
    if (number.length == 0 || continues_json_word(next_[number.length]))
      return stop(JsonExpected::value);
    if (std::isinf(number.value)) return stop(JsonExpected::smaller_number);
    value = number.value;
    next_ += number.length;
    return true;
  }

  // An escape is longer than its character, so the text is decoded in place.
  bool read_string() {
    char* const first = ++next_;
    next_ += count_plain_ascii(first);
    char* written = next_;
    while (*next_ != '"') {
      std::string_view after = rest();
      const std::optional<char32_t> character = take_json_character(after);
      if (!character) break;
      next_ = end_ - after.size();
      std::string bytes;
      append_code_point(bytes, *character);
      written = std::copy(bytes.begin(), bytes.end(), written);
    }
    last_string_ = {static_cast<std::uint32_t>(first - begin_),
                    static_cast<std::uint32_t>(written - first)};
    if (*next_ != '"') return stop(JsonExpected::character);
    ++next_;
    return true;
  }

  bool read_key() {
    if (*next_ != '"') return stop(JsonExpected::key);
    if (!read_string()) return false;
    skip_whitespace();
    return take(':') || stop(JsonExpected::colon);
  }

  bool read_children(JsonKind kind, char closing) {
    if (++depth_ > limits::nesting) return stop_too_deep();
    open_ = static_cast<std::uint32_t>(nodes_.size() - 1);
    nodes_[open_].kind = kind;
    take(*next_);
    std::uint32_t count = 0;
    for (bool more = *next_ != closing; more; ++count) {
      if (kind == JsonKind::object && !read_key()) return false;
      if (!read_value(kind == JsonKind::object ? last_string_ : Slice{count, 0})) return false;
      skip_whitespace();
      more = take(',') && (*next_ != closing || syntax_ == JsonSyntax::strict);
    }
    if (*next_ != closing) return stop(JsonExpected::comma_or_closing);
    ++next_;
    JsonDocument::Node& closed = nodes_[open_];
    closed.children = count;
    closed.end = static_cast<std::uint32_t>(nodes_.size());
    open_ = closed.parent;
    --depth_;
    return true;
  }

  bool stop(JsonExpected expected);
  bool stop_too_deep();

  JsonDocument& document_;
  std::vector<JsonDocument::Node>& nodes_;
  JsonSyntax syntax_;
  char* begin_;
  char* end_;
  char* next_;
  std::uint32_t line_ = 1;
  std::uint32_t open_ = 0;  // The innermost list or object.
  int depth_ = 0;
  Slice last_string_{};
  // Where the previous token ended.
  const char* token_end_ = nullptr;
  std::uint32_t token_line_ = 1;
  Result<void> fault_;
};

bool JsonParser::stop(JsonExpected expected) {
  const char previous = token_end_ == begin_ ? '\0' : token_end_[-1];
  const bool at_quotes =
      expected == JsonExpected::character || (previous == '"' && token_end_ == next_);
  const auto [cause, remedy] =
      explain_stop({.expected = expected,
                    .rest = rest(),
                    .quoted = {begin_ + last_string_.start, at_quotes ? last_string_.length : 0},
                    .previous = previous,
                    .previous_line = token_line_,
                    .open = depth_ == 0 ? JsonKind::absent : nodes_[open_].kind,
                    .open_line = nodes_[open_].line,
                    .syntax = syntax_});
  // The end of a file is on its last line with a token, not on the empty one after it.
  const bool past_last_token = next_ == end_ && expected != JsonExpected::character;
  fault_ = Error(codes::json_syntax, {document_.file, past_last_token ? token_line_ : line_}, cause,
                 remedy);
  return false;
}

bool JsonParser::stop_too_deep() {
  fault_ = Error(codes::over_limit, {document_.file, line_},
                 concat("values are nested deeper than the limit of ", limits::nesting));
  return false;
}

}  // namespace

Result<JsonDocument> parse_json(std::span<const std::byte> bytes, std::string file,
                                JsonSyntax syntax) {
  if (is_known_kind(bytes)) return wrong_kind_error(bytes, "a JSON file").in_file(file);
  if (bytes.size() > limits::file_bytes) return Error(codes::over_limit).in_file(file);
  JsonDocument document{std::move(file), decode_text(bytes)};
  // Text that was compiled into a program, or padded in an archive, ends in zeros.
  document.strings.erase(document.strings.find_last_not_of('\0') + 1);
  if (const auto parsed = JsonParser(document, syntax).parse(); !parsed) return parsed.error();
  return document;
}

}  // namespace asset
