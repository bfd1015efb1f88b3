#include <fmt/format.h>

#include <asset/sprite/atlas.hpp>
#include <set>

#include "atlaspack/commands.hpp"
#include "core/try.hpp"

namespace asset::atlaspack {
namespace {

void describe_pages(const Atlas& atlas, cli::Outcome& outcome) {
  std::vector<std::int64_t> frames_on(atlas.pages().size());
  for (const Frame& frame : atlas.frames()) {
    std::set<std::uint32_t> numbers;
    for (const FramePiece& piece : FramePieces(frame)) numbers.insert(piece.page);
    for (const std::uint32_t number : numbers) ++frames_on[number];
  }
  std::vector<Json> pages;
  for (const Page& page : atlas.pages()) {
    const std::int64_t frames = frames_on[pages.size()];
    const auto& grid = page.layout;
    outcome.listing +=
        fmt::format("page   {:<24} {}, {}{}\n", printable(page.image), concat(page.size),
                    count_of(frames, "frame"),
                    grid ? fmt::format(", {} x {} cells of {} x {}", grid->columns, grid->rows,
                                       grid->frame_width, grid->frame_height)
                         : "");
    std::vector<Json> files;
    for (const PageFile& file : page.files) {
      if (!files.empty()) outcome.listing += concat("  also ", printable(file.image), '\n');
      files.push_back(JsonObject().add("image", file.image).add("format", file.format));
    }
    JsonObject json;
    json.add("image", page.image)
        .add("width", page.size.width)
        .add("height", page.size.height)
        .add("frames", frames);
    if (page.mipmaps > 0) json.add("mipmaps", page.mipmaps);
    if (files.size() > 1) json.add("files", Json::list(files));
    std::vector<Json> companions;
    for (const auto& [name, its_files] : page.companions) {
      outcome.listing += concat("  with ", printable(its_files.front().image), '\n');
      companions.emplace_back(name);
    }
    if (!companions.empty()) json.add("companions", Json::list(companions));
    pages.push_back(json);
  }
  outcome.json.add("pages", Json::list(pages));
}

void describe_clips(const Atlas& atlas, cli::Outcome& outcome) {
  std::vector<Json> clips;
  for (const Clip& clip : atlas.clips()) {
    const std::vector<ClipFrame>& frames = clip.tracks.front().frames;
    std::int64_t duration_us = 0;
    for (const ClipFrame& entry : frames) duration_us += entry.duration_us;
    const double duration_ms = static_cast<double>(duration_us) / 1000;
    std::vector<std::string_view> directions;
    for (const ClipTrack& track : clip.tracks) {
      if (track.direction) directions.push_back(to_string(*track.direction));
    }
    std::string line = fmt::format("clip   {:<24} {}, {}, {} ms", clip.name, to_string(clip.mode),
                                   count_of(std::ssize(frames), "frame"), duration_ms);
    if (!directions.empty()) line += ", facing " + join(directions, " ");
    for (const Marker& marker : clip.markers)
      line += concat(", ", marker.name, " at ", marker.frame);
    outcome.listing += printable(line) + '\n';
    clips.push_back(JsonObject()
                        .add("name", clip.name)
                        .add("mode", to_string(clip.mode))
                        .add("frames", frames.size())
                        .add("durationMs", duration_ms)
                        .add("directions", Json::list({directions.begin(), directions.end()})));
  }
  outcome.json.add("clips", Json::list(clips));
}

void describe_pieces(const Atlas& atlas, cli::Outcome& outcome) {
  std::int64_t cut_frames = 0, pieces = 0;
  for (const Frame& frame : atlas.frames()) {
    cut_frames += frame.pieces.empty() ? 0 : 1;
    pieces += std::ssize(frame.pieces);
  }
  if (cut_frames == 0) return;
  outcome.summary +=
      concat("; ", count_of(cut_frames, "frame"), " cut into ", count_of(pieces, "piece"));
  outcome.json.add("cutFrames", cut_frames).add("pieces", pieces);
}

std::string frame_lines(const Frame& frame) {
  const auto place = [](const FramePiece& piece) {
    return concat("page ", piece.page, ", rect ", piece.rect);
  };
  std::string lines =
      fmt::format("frame  {:<24} {}, {}\n", printable(frame.name), concat(frame.size),
                  frame.pieces.empty() ? place({frame.page, frame.rect})
                                       : count_of(std::ssize(frame.pieces), "piece"));
  for (const FramePiece& piece : frame.pieces)
    lines += concat("  at ", piece.offset.x, ", ", piece.offset.y, ": ", place(piece), '\n');
  return lines;
}

Result<cli::Outcome> run_info(const cli::Arguments& arguments, Job& job) {
  const std::string file = arguments.text("ATLAS");
  ASSET_TRY(const Bytes bytes, job.inputs.read(arguments.path("ATLAS")));
  ASSET_TRY(const Atlas atlas, parse_atlas(bytes, file));
  cli::Outcome outcome{concat(file, ": ", count_of(std::ssize(atlas.frames()), "frame"), " and ",
                              count_of(std::ssize(atlas.clips()), "clip"), " on ",
                              count_of(std::ssize(atlas.pages()), "page"),
                              atlas.files_premultiplied() ? ", premultiplied" : "")};
  outcome.json.add("frames", atlas.frames().size())
      .add("premultiplied", atlas.files_premultiplied())
      .add("scale", atlas.scale());
  describe_pieces(atlas, outcome);
  describe_pages(atlas, outcome);
  describe_clips(atlas, outcome);
  if (arguments.has("--frames")) {
    std::vector<Json> names;
    for (const Frame& frame : atlas.frames()) {
      outcome.listing += frame_lines(frame);
      names.emplace_back(frame.name);
    }
    outcome.json.add("frameNames", Json::list(names));
  }
  return outcome;
}

}  // namespace

cli::Command info_command() {
  return {"info",
          "List an atlas's pages and clips",
          {atlas_operand()},
          {{"--frames", "", "List every frame too"}},
          {"atlaspack info build/hero.atlas.json"},
          run_info};
}

}  // namespace asset::atlaspack
