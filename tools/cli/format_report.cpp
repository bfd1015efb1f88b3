#include "cli/format_report.hpp"

#include <fmt/format.h>

#include <cmath>

namespace asset::cli {
namespace {

std::string memory_text(std::int64_t bytes) {
  const double kib = static_cast<double>(bytes) / 1024;
  return kib < 1024 ? fmt::format("{:.1f} KiB", kib) : fmt::format("{:.1f} MiB", kib / 1024);
}

std::string change_text(std::int64_t now, std::int64_t before) {
  const double percent = 100 * static_cast<double>(now - before) / static_cast<double>(before);
  return fmt::format("{:.0f}% {}", std::abs(percent), now > before ? "more" : "less");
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

void report_cuts(const std::optional<CutSavings>& cuts, Outcome& outcome) {
  if (!cuts) return;
  outcome.summary +=
      cuts->cut_frames == 0
          ? "; no sprite gains by being cut"
          : fmt::format("; {} cut, {:.1f} quads a frame: {} texture memory, {} overdraw",
                        count_of(cuts->cut_frames, "frame"),
                        static_cast<double>(cuts->quads) / static_cast<double>(cuts->frames),
                        change_text(cuts->page_area, cuts->whole_page_area),
                        change_text(cuts->drawn_area, cuts->whole_drawn_area));
  outcome.json.add("pieces", JsonObject()
                                 .add("cutFrames", cuts->cut_frames)
                                 .add("quads", cuts->quads)
                                 .add("area", cuts->page_area)
                                 .add("wholeArea", cuts->whole_page_area)
                                 .add("drawnArea", cuts->drawn_area)
                                 .add("wholeDrawnArea", cuts->whole_drawn_area));
}

}  // namespace asset::cli
