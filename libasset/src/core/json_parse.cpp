#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/core/limits.hpp>
#include <iterator>
#include <nlohmann/json.hpp>

#include "core/file_kind.hpp"
#include "core/json.hpp"
#include "core/text.hpp"

namespace asset {
namespace {

bool is_blank(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

// One past the comment at `start`, or `start` when none, or none that ends, stands there.
std::size_t comment_end(std::string_view text, std::size_t start) {
  const std::string_view opening = text.substr(start, 2);
  if (opening == "//") return std::min(text.find_first_of("\r\n", start), text.size());
  const std::size_t closing = opening == "/*" ? text.find("*/", start + 2) : std::string_view::npos;
  return closing == std::string_view::npos ? start : closing + 2;
}

// Spaces take their place, so every line and column stays where the user sees it.
void blank_comments_and_trailing_commas(std::string& text) {
  std::size_t last = std::string::npos;
  bool last_is_spare_comma = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (is_blank(letter)) continue;
    if (const std::size_t end = letter == '/' ? comment_end(text, at) : at; end != at) {
      std::replace_if(
          &text[at], text.data() + end, [](char c) { return c != '\n'; }, ' ');
      continue;
    }
    if ((letter == ']' || letter == '}') && last_is_spare_comma) text[last] = ' ';
    last_is_spare_comma =
        letter == ',' && last != std::string::npos && text[last] != '[' && text[last] != '{';
    last = at;
    if (letter == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
    }
  }
}

// Tells the builder how far the parser has read, which the SAX interface does not.
struct TrackingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* position;
  const char** last_read;

  reference operator*() const { return *position; }
  TrackingIterator& operator++() {
    *last_read = position++;
    return *this;
  }
  bool operator==(const TrackingIterator& other) const { return position == other.position; }
};

class DocumentBuilder {
 public:
  DocumentBuilder(std::string_view text, JsonDocument& document)
      : text_(text), document_(document), last_read_(text.data()) {
    next_line_break_ = text_.find('\n');
    document_.nodes.reserve(text.size() / 8);
    document_.strings.reserve(text.size() / 2);
  }

  Result<void> build() {
    const TrackingIterator begin{text_.data(), &last_read_};
    const TrackingIterator end{text_.data() + text_.size(), &last_read_};
    nlohmann::json::sax_parse(begin, end, this);
    return outcome_;
  }

  bool null() { return add(JsonKind::null, 0); }
  bool boolean(bool value) { return add(JsonKind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) {
    return add(JsonKind::number, static_cast<double>(value));
  }
  bool number_unsigned(std::uint64_t value) {
    return add(JsonKind::number, static_cast<double>(value));
  }
  bool number_float(double value, const std::string& /*digits*/) {
    return add(JsonKind::number, value);
  }
  bool string(const std::string& value) {
    add(JsonKind::string, 0);
    document_.nodes.back().text = keep(value);
    return true;
  }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(const std::string& name) {
    key_ = keep(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t /*position*/, const std::string& token,
                   const std::exception& fault) {
    // Past nlohmann's own prefix and position, the text says what was found and expected.
    std::string_view detail = fault.what();
    const std::size_t dash = detail.find(" - ");
    detail.remove_prefix(dash != std::string_view::npos ? dash + 3 : detail.find("] ") + 2);
    std::string cause(detail.substr(0, detail.find("; last read")));
    if (cause.size() != detail.size()) {
      cause +=
          " at " + in_quotes(token.substr(token.size() - std::min<std::size_t>(token.size(), 40)));
    }
    const bool bad_encoding = detail.find("UTF-8") != std::string_view::npos;
    const bool bad_escape = detail.find("after backslash") != std::string_view::npos;
    outcome_ = Error(codes::json_syntax, {document_.file, current_line()}, cause,
                     bad_encoding ? "save the file as UTF-8"
                     : bad_escape ? "write / or \\\\ for a backslash"
                                  : "");
    return false;
  }

 private:
  JsonDocument::Slice keep(const std::string& text) {
    const auto start = static_cast<std::uint32_t>(document_.strings.size());
    document_.strings += text;
    return {start, static_cast<std::uint32_t>(text.size())};
  }

  // The character that ends a number has been read too, but a line break belongs to its own line.
  std::uint32_t current_line() {
    const auto offset = static_cast<std::size_t>(last_read_ - text_.data());
    for (; next_line_break_ < offset; ++line_) {
      next_line_break_ = text_.find('\n', next_line_break_ + 1);
    }
    return line_;
  }

  bool add(JsonKind kind, double number) {
    auto& nodes = document_.nodes;
    if (!nodes.empty()) {
      const std::uint32_t position = nodes[parent_].children++;
      if (nodes[parent_].kind == JsonKind::array) key_ = {position, 0};
    }
    const auto end = static_cast<std::uint32_t>(nodes.size() + 1);
    nodes.push_back({number, key_, {}, parent_, end, 0, current_line(), kind});
    return true;
  }

  bool open(JsonKind kind) {
    if (++depth_ > limits::nesting) {
      outcome_ = Error(codes::over_limit, {document_.file, current_line()},
                       concat("values are nested deeper than the limit of ", limits::nesting));
      return false;
    }
    add(kind, 0);
    parent_ = static_cast<std::uint32_t>(document_.nodes.size() - 1);
    return true;
  }

  bool close() {
    JsonDocument::Node& closed = document_.nodes[parent_];
    closed.end = static_cast<std::uint32_t>(document_.nodes.size());
    parent_ = closed.parent;
    --depth_;
    return true;
  }

  std::string_view text_;
  JsonDocument& document_;
  const char* last_read_;
  std::size_t next_line_break_ = 0;
  std::uint32_t line_ = 1;
  std::uint32_t parent_ = 0;
  int depth_ = 0;
  JsonDocument::Slice key_;
  Result<void> outcome_;
};

}  // namespace

Result<JsonDocument> parse_json(std::span<const std::byte> bytes, std::string file,
                                JsonSyntax syntax) {
  if (is_known_kind(bytes)) return wrong_kind_error(bytes, "a JSON file").in_file(file);
  if (bytes.size() > limits::file_bytes) return Error(codes::over_limit).in_file(file);
  std::string text = decode_text(bytes);
  if (syntax == JsonSyntax::typed) blank_comments_and_trailing_commas(text);
  JsonDocument document{std::move(file)};
  if (const auto built = DocumentBuilder(text, document).build(); !built) return built.error();
  return document;
}

}  // namespace asset
