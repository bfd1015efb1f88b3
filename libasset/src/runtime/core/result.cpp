#include <algorithm>
#include <asset/core/result.hpp>

namespace asset {

using Details = std::vector<Diagnostic>;

[[gnu::cold]] Error::Error(const Code& code, Details details)
    : code_(code), details_(new Details(std::move(details))), owner_(details_) {}

[[gnu::cold]] Error::Error(const Code& code, Place place, std::string cause, std::string remedy)
    : Error(code, Details{{Severity::error, code, std::move(place), std::move(cause),
                           std::move(remedy)}}) {}

[[gnu::cold]] Error::Error(const DiagnosticList& found) : Error({}, found.items()) {
  assert(found.has_errors());
  const auto first = std::find_if(details_->begin(), details_->end(), [](const Diagnostic& item) {
    return item.severity == Severity::error;
  });
  if (first != details_->end()) code_ = first->code;
}

[[gnu::cold]] Details Error::diagnostics() const {
  return details_ ? *details_ : Details{{Severity::error, code_, {}, code_.summary}};
}

[[gnu::cold]] Error Error::in_file(const std::string& file) const {
  Details placed = diagnostics();
  for (Diagnostic& item : placed) {
    if (item.place.file.empty()) item.place.file = file;
  }
  return {code_, std::move(placed)};
}

void Error::write_to(LogSink& log) const {
  for (Diagnostic& item : diagnostics()) log.write(std::move(item));
}

[[gnu::cold]] std::string to_string(const Error& error) {
  std::string lines;
  for (const Diagnostic& item : error.diagnostics()) {
    if (!lines.empty()) lines += '\n';
    lines += to_string(item);
  }
  return lines;
}

}  // namespace asset
