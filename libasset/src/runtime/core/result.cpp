#include <algorithm>
#include <asset/core/result.hpp>

namespace asset {

using Details = std::vector<Diagnostic>;

Error::Error(const Code& code, Place place, std::string cause, std::string remedy)
    : code_(code),
      details_(std::make_shared<Details>(1, Diagnostic{Severity::error, code, std::move(place),
                                                       std::move(cause), std::move(remedy)})) {}

Error::Error(const DiagnosticList& found) : details_(std::make_shared<Details>(found.items())) {
  assert(found.has_errors());
  const auto first = std::find_if(details_->begin(), details_->end(), [](const Diagnostic& item) {
    return item.severity == Severity::error;
  });
  if (first != details_->end()) code_ = first->code;
}

Details Error::diagnostics() const {
  return details_ ? *details_ : Details{{Severity::error, code_, {}, code_.summary}};
}

Error Error::in_file(const std::string& file) const {
  Details placed = diagnostics();
  for (Diagnostic& item : placed) {
    if (item.place.file.empty()) item.place.file = file;
  }
  Error error(code_);
  error.details_ = std::make_shared<Details>(std::move(placed));
  return error;
}

void Error::write_to(LogSink& log) const {
  for (Diagnostic& item : diagnostics()) log.write(std::move(item));
}

std::string to_string(const Error& error) {
  std::string lines;
  for (const Diagnostic& item : error.diagnostics()) {
    if (!lines.empty()) lines += '\n';
    lines += to_string(item);
  }
  return lines;
}

}  // namespace asset
