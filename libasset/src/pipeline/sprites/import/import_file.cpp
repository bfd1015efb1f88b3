#include "pipeline/sprites/import/import_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/file_kind.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/text_file.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/sprites/import/codes.hpp"
#include "pipeline/sprites/import/formats.hpp"

namespace asset::sprite_import {
namespace {

struct Format {
  bool (*recognises)(const Import&);
  Result<void> (*read)(Import&);
};

// The first that recognises a file reads it. What is left can only be a still image.
constexpr Format formats[] = {
    {is_font, import_font},
    {is_aseprite, import_aseprite},
    {is_animation, import_animation},
    {is_bam, import_bam},
    {is_own_atlas, import_own_atlas},
    {is_aseprite_json, import_aseprite_json},
    {is_packer_json, import_packer_json},
    {is_starling, import_starling},
    {is_libgdx, import_libgdx},
    {is_flare_animation, import_flare_animation},
};

const Format* format_of(const Import& import) {
  const auto* found = std::find_if(std::begin(formats), std::end(formats),
                                   [&](const Format& each) { return each.recognises(import); });
  return found != std::end(formats) ? found : nullptr;
}

Result<void> import_other_file(Import& import) {
  if (import.json) {
    return Error(codes::wrong_kind, {},
                 "this JSON file lists no frames as TexturePacker, Aseprite or a manifest would");
  }
  if (image_format(import.bytes) == ImageFormat::unknown)
    return wrong_kind_error(import.bytes, "an image, a font or a sprite file that can be imported");
  return import_still_image(import);
}

bool is_text(std::span<const std::byte> bytes) {
  const std::string_view start = as_text(bytes).substr(0, 256);
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF") ||
      start.starts_with({"\0\0\xFE\xFF", 4}))
    return true;
  return std::none_of(start.begin(), start.end(), [](unsigned char letter) {
    return letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r';
  });
}

// Separates the errors, which become the result, from the warnings.
class ImportLog final : public LogSink {
 public:
  ImportLog(LogSink& warnings, std::string file) : warnings_(warnings), file_(std::move(file)) {}

  void write(Diagnostic diagnostic) override {
    // Aseprite repeats keys when its names for frames do, and those are then made distinct.
    if (diagnostic.code == codes::json_duplicate_key) return;
    if (diagnostic.place.file.empty()) diagnostic.place.file = file_;
    (diagnostic.severity == Severity::error ? errors : warnings_).write(std::move(diagnostic));
  }

  DiagnosticList errors;

 private:
  LogSink& warnings_;
  std::string file_;
};

// Line breaks are repeated after the closing quote, so that later lines keep their numbers.
std::string escape_controls_in_quotes(std::string_view text) {
  std::string escaped;
  std::size_t line_breaks = 0;
  bool is_quoted = false;
  bool follows_backslash = false;
  for (const char letter : text) {
    if (is_quoted && static_cast<unsigned char>(letter) < ' ') {
      escaped += fmt::format("\\u{:04x}", static_cast<int>(letter));
      line_breaks += letter == '\n' ? 1 : 0;
    } else {
      escaped += letter;
    }
    if (letter == '"' && !follows_backslash) is_quoted = !is_quoted;
    if (!is_quoted) escaped.append(std::exchange(line_breaks, 0), '\n');
    follows_backslash = letter == '\\' && !follows_backslash;
  }
  return escaped;
}

const Format* format_of_json(JsonValue root) {
  InputFiles files;
  DiagnosticList ignored;
  const ImportOptions options;
  const FrameSink no_sink;
  Import probe({{}, {}, files, options}, no_sink, ignored);
  probe.json = root;
  return format_of(probe);
}

Result<void> read_as_its_format(Import& import) {
  JsonDocument document;
  if (is_text(import.bytes)) import.text = decode_lines(import.bytes);
  if (const std::size_t start = import.text.find_first_not_of(" \t\r\n");
      start != std::string::npos && (import.text[start] == '{' || import.text[start] == '/') &&
      !is_libgdx(import)) {
    ASSET_TRY(document, parse_sprite_json(bytes_of(import.text), to_utf8(import.path)));
    import.json.emplace(document, import.log);
  }
  const Format* format = format_of(import);
  // The XML and JSON parsers validate their own text.
  if (format != nullptr && format->read != import_starling && !import.json)
    ASSET_CHECK(check_utf8(import.text));
  Result<void> outcome = format != nullptr ? format->read(import) : import_other_file(import);
  import.json.reset();
  return outcome;
}

}  // namespace

Result<ImportedArt> import_file(const ImportSource& source, const FrameSink& sink, LogSink& log) {
  ImportLog file_log(log, to_utf8(source.path));
  Import import(source, sink, file_log);
  if (const Result<void> read = read_as_its_format(import); !read) read.error().write_to(file_log);
  if (file_log.errors.has_errors()) return Error(file_log.errors);
  return import.take_art();
}

Result<JsonDocument> parse_sprite_json(std::span<const std::byte> bytes, const std::string& file) {
  Result<JsonDocument> parsed = parse_json(bytes, file, JsonSyntax::typed);
  if (parsed) return parsed;
  Result<JsonDocument> escaped =
      parse_json(bytes_of(escape_controls_in_quotes(decode_text(bytes))), file, JsonSyntax::typed);
  DiagnosticList ignored;
  const Format* format = escaped ? format_of_json({*escaped, ignored}) : nullptr;
  if (format != nullptr && format->read == import_aseprite_json) return escaped;
  return parsed;
}

bool is_importable_json(JsonValue root) { return format_of_json(root) != nullptr; }

}  // namespace asset::sprite_import
