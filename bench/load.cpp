#include <algorithm>
#include <asset/sprite/atlas.hpp>
#include <cmath>
#include <ctime>
#include <nlohmann/json.hpp>

#include "bench/generated_art.hpp"
#include "bench/heap.hpp"
#include "bench/race.hpp"
#include "bench/rows.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/sprites/pack/write/manifest_writer.hpp"

namespace asset::bench {
namespace {

Result<std::string> manifest_to_load(const cli::Arguments& arguments) {
  if (!arguments.has("INPUT")) return format_manifest(generated_manifest(5000));
  ASSET_TRY(const Bytes bytes, DiskFileReader().read(arguments.path("INPUT")));
  return std::string(as_text(bytes));
}

bool says_the_same(const Atlas& atlas, const nlohmann::json& document) {
  const auto frame_agrees = [&](const Frame& frame) {
    const nlohmann::json& entry = document.at("frames").at(frame.name);
    const auto [x, y, width, height] = frame.rect;
    return entry.at("page") == frame.page && entry.at("rect") == std::array{x, y, width, height} &&
           entry.at("offset") == std::array{frame.offset.x, frame.offset.y} &&
           entry.at("size") == std::array{frame.size.width, frame.size.height};
  };
  const auto clip_agrees = [&](const Clip& clip) {
    const nlohmann::json& entry = document.at("clips").at(clip.name);
    return std::all_of(clip.tracks.begin(), clip.tracks.end(), [&](const ClipTrack& track) {
      const nlohmann::json& list =
          track.direction ? entry.at("directions").at(std::string(to_string(*track.direction)))
                          : entry.at("frames");
      return std::equal(list.begin(), list.end(), track.frames.begin(), track.frames.end(),
                        [&](const nlohmann::json& stated, const ClipFrame& shown) {
                          return stated.at("frame") == atlas.frame(shown.frame).name;
                        });
    });
  };
  const auto count = [&](const char* key) {
    return document.contains(key) ? document.at(key).size() : 0;
  };
  return count("frames") == atlas.frames().size() && count("clips") == atlas.clips().size() &&
         std::all_of(atlas.frames().begin(), atlas.frames().end(), frame_agrees) &&
         std::all_of(atlas.clips().begin(), atlas.clips().end(), clip_agrees);
}

// Starts from a trimmed heap, as at a game's start. Otherwise one side would reuse the other's
// pages, and pay for its frees.
template <class Make>
auto make_timed(double& best_s, Make make) {
  release_free_memory();
  const std::clock_t start = std::clock();
  auto made = make();
  best_s = std::min(best_s, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  return made;
}

Result<cli::Outcome> run_load(const cli::Arguments& arguments, Job& /*job*/) {
  ASSET_TRY(const std::string text, manifest_to_load(arguments));
  ASSET_TRY(const std::int64_t runs, arguments.integer("--runs", 1, 1000, 3));
  Times times{HUGE_VAL, HUGE_VAL};
  std::size_t frames = 0;
  for (std::int64_t run = 0; run < runs; ++run) {
    ASSET_TRY(const Atlas atlas, make_timed(times.ours_s, [&] {
                return parse_atlas(bytes_of(text), arguments.text("INPUT"));
              }));
    const nlohmann::json document =
        make_timed(times.peer_s, [&] { return nlohmann::json::parse(text, nullptr, false); });
    if (!says_the_same(atlas, document)) return wrong_result("the atlas and the document differ");
    frames = atlas.frames().size();
  }
  cli::Outcome outcome = outcome_of(times, "nlohmann_json");
  outcome.json.add("frames", frames);
  return outcome;
}

}  // namespace

cli::Command load_row() {
  return row("load", "A manifest of 5,000 frames to an atlas, against nlohmann_json's document",
             "An atlas", run_load);
}

}  // namespace asset::bench
