#include <asset/core/diagnostic.hpp>
#include <utility>

#include "core/text.hpp"

namespace asset {

std::string_view to_string(Severity severity) {
  switch (severity) {
    case Severity::debug: return "debug";
    case Severity::info: return "note";
    case Severity::warning: return "warning";
    case Severity::error: break;
  }
  return "error";
}

[[gnu::cold]] std::string to_string(const Place& place) {
  if (place.line != 0) return concat(place.file, place.file.empty() ? "line " : ":", place.line);
  if (!place.byte_offset) return place.file;
  return concat(place.file, place.file.empty() ? "byte " : ":byte ", *place.byte_offset);
}

[[gnu::cold]] std::string to_string(const Diagnostic& diagnostic) {
  std::string line = to_string(diagnostic.place);
  if (!line.empty()) line += ": ";
  line += to_string(diagnostic.severity);
  if (*diagnostic.code.id != '\0') line += concat(" ", diagnostic.code.id);
  line += ": ";
  if (!diagnostic.place.json_path.empty()) line += diagnostic.place.json_path + ": ";
  line += diagnostic.cause.empty() ? diagnostic.code.summary : diagnostic.cause;
  const std::string remedy = diagnostic.remedy.empty() ? diagnostic.code.remedy : diagnostic.remedy;
  if (!remedy.empty()) line += "; " + remedy;
  return printable(line);
}

[[gnu::cold]] void LogSink::error(const Code& code, Place place, std::string cause,
                                  std::string remedy) {
  write({Severity::error, code, std::move(place), std::move(cause), std::move(remedy)});
}

[[gnu::cold]] void LogSink::warning(const Code& code, Place place, std::string cause,
                                    std::string remedy) {
  write({Severity::warning, code, std::move(place), std::move(cause), std::move(remedy)});
}

[[gnu::cold]] void DiagnosticList::write(Diagnostic diagnostic) {
  has_errors_ = has_errors_ || diagnostic.severity == Severity::error;
  items_.push_back(std::move(diagnostic));
}

}  // namespace asset
