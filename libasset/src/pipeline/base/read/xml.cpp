#include "pipeline/base/read/xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <pugixml.hpp>

#include "core/file_kind.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/read/codes.hpp"
#include "pipeline/base/read/text_file.hpp"

namespace asset {
namespace {

// Maps pugixml's offsets, which count the bytes of UTF-8, to line numbers.
class LineIndex {
 public:
  LineIndex(std::string_view text, bool is_latin1) {
    std::ptrdiff_t offset = 0;
    for (const char byte : text) {
      offset += is_latin1 && (byte & 0x80) != 0 ? 2 : 1;
      if (byte == '\n') starts_.push_back(offset);
    }
  }

  [[nodiscard]] std::uint32_t line_at(std::ptrdiff_t offset) const {
    return static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
  }

 private:
  std::vector<std::ptrdiff_t> starts_{0};
};

Result<XmlElement> copy_element(pugi::xml_node node, const LineIndex& lines, std::int32_t depth) {
  XmlElement element{node.name(), lines.line_at(node.offset_debug())};
  if (depth > limits::nesting) {
    return Error(codes::over_limit, {.line = element.line},
                 concat("elements are nested more than ", limits::nesting, " deep"));
  }
  for (const pugi::xml_attribute attribute : node.attributes())
    element.attributes.emplace_back(attribute.name(), attribute.value());
  for (const pugi::xml_node child : node.children()) {
    if (child.type() != pugi::node_element) {
      element.text += child.value();
      continue;
    }
    ASSET_TRY(XmlElement copy, copy_element(child, lines, depth + 1));
    element.children.push_back(std::move(copy));
  }
  return element;
}

// Latin-1 is the one code page that pugixml decodes. Windows-1252 equals it without bytes 128 to
// 159.
bool declares_latin1(std::string_view file) {
  if (!file.starts_with("<?xml")) return false;
  pugi::xml_document head;
  head.load_buffer(file.data(), file.find('>') + 1, pugi::parse_declaration, pugi::encoding_utf8);
  const std::string name = lower_ascii(head.first_child().attribute("encoding").value());
  return (name == "iso-8859-1" || name == "latin1" || name == "windows-1252") &&
         std::ranges::none_of(file, [](char byte) { return (byte & 0xE0) == 0x80; });
}

}  // namespace

const std::string* XmlElement::attribute(std::string_view key) const {
  for (const auto& [each, value] : attributes) {
    if (each == key) return &value;
  }
  return nullptr;
}

Result<XmlElement> parse_xml(std::span<const std::byte> bytes) {
  const std::string text = decode_lines(bytes);
  if (!trim(text).starts_with('<')) return wrong_kind_error(bytes, "an XML document");
  const bool is_latin1 = declares_latin1(as_text(bytes));
  if (!is_latin1) ASSET_CHECK(check_utf8(text));
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default,
                           is_latin1 ? pugi::encoding_latin1 : pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  const LineIndex lines(text, is_latin1);
  if (!parsed) {
    return Error(codes::xml_syntax, {.line = lines.line_at(parsed.offset)},
                 "the XML is broken: " + lower_ascii(parsed.description()));
  }
  return copy_element(document.document_element(), lines, 1);
}

std::string_view XmlValue::name() const { return absent_ ? std::string_view() : element_->name; }
std::string_view XmlValue::content() const { return absent_ ? std::string_view() : element_->text; }

const std::string* XmlValue::find(std::string_view key) const {
  return absent_ ? nullptr : element_->attribute(key);
}

void XmlValue::report(const Code& code, std::string cause, std::string remedy) const {
  log_->error(code, place(), std::move(cause), std::move(remedy));
}

void XmlValue::report_expected(std::string_view key, std::string_view wanted) const {
  report(codes::bad_attribute, concat("the ", name(), "'s ", key, " should be ", wanted,
                                      ", but is ", in_quotes(text(key).substr(0, 80))));
}

XmlValue XmlValue::child(std::string_view name) const {
  for (const XmlElement& each : element_->children) {
    if (!absent_ && each.name == name) return {each, *file_, *log_};
  }
  XmlValue missing = *this;
  missing.absent_ = true;
  return missing;
}

std::vector<XmlValue> XmlValue::children(std::string_view name) const {
  std::vector<XmlValue> found;
  for (const XmlElement& each : element_->children) {
    if (!absent_ && (name.empty() || each.name == name)) found.emplace_back(each, *file_, *log_);
  }
  return found;
}

bool XmlValue::require(std::initializer_list<std::string_view> keys) const {
  bool has_all = !absent_;
  for (const std::string_view key : keys) {
    if (absent_ || has(key)) continue;
    report(codes::bad_attribute, concat("the ", name(), " has no ", key), "add it");
    has_all = false;
  }
  return has_all;
}

std::string XmlValue::text(std::string_view key, std::string_view fallback) const {
  const std::string* value = find(key);
  return value != nullptr ? *value : std::string(fallback);
}

std::optional<bool> XmlValue::boolean(std::string_view key) const {
  constexpr std::string_view spellings[] = {"0", "1", "false", "true"};
  const auto index = choice(key, spellings);
  return index ? std::optional(*index % 2 == 1) : std::nullopt;
}

std::optional<double> XmlValue::number(std::string_view key, double min, double max) const {
  return number_in(key, min, max, false);
}

std::optional<double> XmlValue::number_in(std::string_view key, double min, double max,
                                          bool whole) const {
  const std::string* written = find(key);
  if (written == nullptr) return std::nullopt;
  const auto value = parse_number<double>(trim(*written));
  if (value && *value >= min && *value <= max && (!whole || *value == std::floor(*value)))
    return value;
  report_expected(key, fmt::format("a {}number from {} to {}", whole ? "whole " : "", min, max));
  return std::nullopt;
}

std::optional<std::size_t> XmlValue::choice(std::string_view key,
                                            std::span<const std::string_view> names) const {
  const std::string* value = find(key);
  if (value == nullptr) return std::nullopt;
  const auto found = std::find(names.begin(), names.end(), trim(*value));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  report_expected(key, "one of " + join(names, ", "));
  return std::nullopt;
}

}  // namespace asset
