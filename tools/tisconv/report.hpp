#pragma once

#include "cli/tool.hpp"
#include "pipeline/infinity/convert/convert_folder.hpp"

namespace asset::tisconv {

/// Tiles, pages, bytes and PSNR, as a line and as JSON.
[[nodiscard]] cli::Outcome outcome_of(const Converted& made);
[[nodiscard]] cli::Outcome outcome_of(const Exported& made);

/// A line for each file, and the JSON lists `verb` (`converted`) and `failed`.
template <class Made>
[[nodiscard]] cli::Outcome outcome_of(const FolderResults<Made>& results, std::string_view verb,
                                      const std::filesystem::path& output) {
  cli::Outcome outcome{.main_output = output};
  std::vector<Json> done, failed;
  for (const Made& made : results.done) {
    const cli::Outcome one = outcome_of(made);
    outcome.summary_lines.push_back(one.summary);
    done.push_back(one.json);
  }
  for (const std::filesystem::path& file : results.failed) failed.emplace_back(to_utf8(file));
  outcome.summary = concat(to_utf8(output), ": ", count_of(std::ssize(done), "file"), ' ', verb,
                           failed.empty() ? "" : concat(", ", failed.size(), " failed"));
  outcome.json.add(verb, Json::list(done)).add("failed", Json::list(failed));
  return outcome;
}

/// The same, with the count of each kind, and the JSON lists `weds` and `copied`.
[[nodiscard]] cli::Outcome outcome_of_conversion(const FolderResults<Converted>& results,
                                                 const std::filesystem::path& output);

/// These add to the JSON, and return the same facts as text that starts with a comma.
[[nodiscard]] std::string describe_frames(std::size_t frames, std::size_t cycles, JsonObject& json);
[[nodiscard]] std::string describe_mos_pages(std::span<const std::uint32_t> pages,
                                             JsonObject& json);

}  // namespace asset::tisconv
