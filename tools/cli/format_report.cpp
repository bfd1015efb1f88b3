#include "cli/format_report.hpp"

#include <fmt/format.h>

#include <cmath>

namespace asset::cli {
namespace {

std::string memory_text(std::int64_t bytes) {
  const double kib = static_cast<double>(bytes) / 1024;
  return kib < 1024 ? fmt::format("{:.1f} KiB", kib) : fmt::format("{:.1f} MiB", kib / 1024);
}

}  // namespace

void report_formats(std::span<const FormatCost> costs, Outcome& outcome) {
  std::vector<Json> formats;
  std::string summary;
  bool has_blocks = false;
  for (const FormatCost& cost : costs) {
    JsonObject json;
    json.add("format", to_string(cost.format))
        .add("bytes", cost.file_bytes)
        .add("textureBytes", cost.texture_bytes);
    summary += fmt::format("{} {} {}", formats.empty() ? "; texture memory:" : ",",
                           to_string(cost.format), memory_text(cost.texture_bytes));
    has_blocks = has_blocks || block_format_of(cost.format);
    if (const auto psnr_db = cost.error.psnr_db()) {
      json.add("psnr", std::round(*psnr_db * 100) / 100);
      summary += fmt::format(" (PSNR {:.1f} dB)", *psnr_db);
    } else if (block_format_of(cost.format)) {
      summary += " (no loss)";
    }
    formats.push_back(json);
  }
  if (!has_blocks) return;
  outcome.summary += summary;
  outcome.json.add("formats", Json::list(formats));
}

}  // namespace asset::cli
