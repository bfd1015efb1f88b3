#include "pipeline/base/output/output_record.hpp"

#include <algorithm>

#include "core/inflate.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "image/image_ops.hpp"
#include "image/png.hpp"
#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/base/system/system.hpp"

namespace asset {
namespace {

constexpr std::string_view record_header = R"({"format": "libasset.outputs", "version": 1})";

std::optional<std::uint32_t> crc32_of_pixels(std::span<const std::byte> bytes) {
  const std::string_view file = as_text(bytes);
  // An animation has more pixels than the decoder returns.
  if (!file.starts_with(png_signature) ||
      file.substr(0, file.find("IDAT")).find("acTL") != std::string_view::npos)
    return std::nullopt;
  Result<PngRows> rows = PngRows::open(bytes);
  if (!rows) return std::nullopt;
  if (rows->interlaced()) {
    const Result<Image> image = decode_png(bytes);
    return image ? std::optional(pixel_crc32(*image)) : std::nullopt;
  }
  std::vector<Rgba> row(rows->size().width);
  std::uint32_t crc32 = 0;
  for (std::int32_t y = 0; y < rows->size().height; ++y) {
    if (!rows->read(row)) return std::nullopt;
    crc32 = crc32_of(std::as_bytes(std::span(row)), crc32);
  }
  return crc32;
}

std::uint32_t crc32_with_unix_line_ends(std::string_view text) {
  std::uint32_t crc32 = 0;
  for (std::size_t end = 0; (end = text.find("\r\n")) != std::string_view::npos;) {
    crc32 = crc32_of(bytes_of(text.substr(0, end)), crc32);
    text.remove_prefix(end + 1);
  }
  return crc32_of(bytes_of(text), crc32);
}

std::optional<RecordedOutput> parse_record_line(std::string_view line) {
  const Result<JsonDocument> document = parse_json(bytes_of(line), {}, JsonSyntax::strict);
  if (!document) return std::nullopt;
  DiagnosticList faults;
  const JsonValue entry(*document, faults);
  RecordedOutput output{std::string(entry.require("file").string().value_or("")),
                        {entry.require("crc32").integer<std::uint32_t>(0, UINT32_MAX).value_or(0),
                         entry["pixels"].integer<std::uint32_t>(0, UINT32_MAX)},
                        std::string(entry["owner"].string().value_or("")),
                        entry["preview"].boolean().value_or(false)};
  if (faults.has_errors() || !stays_in_folder(output.file)) return std::nullopt;
  return output;
}

}  // namespace

Checksum checksum_of(std::span<const std::byte> bytes, std::optional<std::uint32_t> pixel_crc32) {
  return {crc32_of(bytes), pixel_crc32 ? pixel_crc32 : crc32_of_pixels(bytes)};
}

bool has_checksum(std::span<const std::byte> bytes, const Checksum& checksum) {
  const std::string_view text = as_text(bytes);
  if (crc32_of(bytes) == checksum.crc32) return true;
  if (text.find('\0') == std::string_view::npos)
    return crc32_with_unix_line_ends(text) == checksum.crc32;
  return checksum.pixel_crc32 && crc32_of_pixels(bytes) == checksum.pixel_crc32;
}

std::optional<OutputRecord> parse_output_record(std::span<const std::byte> bytes) {
  if (!as_text(bytes).starts_with(record_header)) return std::nullopt;
  OutputRecord record;
  for (const std::string_view line : split(as_text(bytes), '\n')) {
    if (const auto output = parse_record_line(line))
      record[system::fold_name(output->file)] = *output;
  }
  return record;
}

std::string format_output_record(const OutputRecord& record) {
  std::vector<std::string> lines;
  for (const auto& [key, output] : record) {
    JsonObject entry;
    entry.add("file", output.file).add("crc32", output.checksum.crc32);
    if (output.checksum.pixel_crc32) entry.add("pixels", *output.checksum.pixel_crc32);
    if (!output.owner.empty()) entry.add("owner", output.owner);
    if (output.is_preview) entry.add("preview", true);
    lines.push_back(Json(entry).text());
  }
  std::sort(lines.begin(), lines.end());  // Systems fold names differently.
  std::string text = concat(record_header, '\n');
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

}  // namespace asset
