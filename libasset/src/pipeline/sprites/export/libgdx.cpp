// libGDX 1.9.14 and later: one text file for all pages.

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/export/flat_clips.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

// The format has no quoting.
void check_libgdx_name(std::string_view name, const ExportSource& source, LogSink& log) {
  const auto is_blank = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
  std::string_view fault;
  if (name.find(':') != std::string_view::npos) {
    fault = "has a colon";
  } else if (name.find_first_of("\r\n") != std::string_view::npos) {
    fault = "has a line break";
  } else if (name.empty() || is_blank(name.front()) || is_blank(name.back())) {
    fault = "starts or ends with a blank";
  } else {
    return;
  }
  log.error(codes::name_refused, source.place,
            concat("libGDX cannot read the name ", in_quotes(name), ", which ", fault));
}

// `anchor`, and a clip's `duration` and `loop`, are fields of our own; libGDX keeps whole numbers.
std::string libgdx_region(std::string_view name, const Frame& frame, Vec2 anchor) {
  const Rect& at = frame.rect;
  const Insets margins = margins_of(frame);
  std::string text =
      concat(name, "\n  bounds: ", at.x, ", ", at.y, ", ", at.width, ", ", at.height, '\n');
  if (at.size() != frame.size) {
    text += concat("  offsets: ", margins.left, ", ", margins.bottom, ", ", frame.size.width, ", ",
                   frame.size.height, '\n');
  }
  if (const auto& sides = frame.nine_slice) {
    text += concat("  split: ", sides->left, ", ", sides->right, ", ", sides->top, ", ",
                   sides->bottom, '\n');
  }
  return concat(text, "  anchor: ", std::lround(anchor.x), ", ", std::lround(anchor.y), '\n');
}

void add_libgdx_clip(const FlatClip& clip, std::span<std::string> regions_on) {
  for (std::size_t index = 0; index < clip.steps.size(); ++index) {
    const FlatClip::Step& step = clip.steps[index];
    regions_on[step.frame->page] +=
        concat(libgdx_region(clip.name, *step.frame, step.anchor), "  index: ", index,
               "\n  duration: ", std::max<std::int64_t>(1, (step.duration_us + 500) / 1000),
               "\n  loop: ", clip.plays == 0 ? 1 : 0, '\n');
  }
}

}  // namespace

ExportedFiles export_libgdx(const ExportSource& source, Job& job) {
  const Manifest& atlas = source.atlas;
  check_libgdx_name(atlas.pages.front().image, source, job.log);
  const std::vector<Vec2> anchors = anchors_by_frame(atlas);
  std::vector<std::string> regions_on(atlas.pages.size());
  for (std::size_t id = 0; id < atlas.frames.size(); ++id) {
    const Frame& frame = atlas.frames[id];
    check_libgdx_name(frame.name, source, job.log);
    regions_on[frame.page] += libgdx_region(frame.name, frame, anchors[id]);
  }
  for (const FlatClip& clip : flat_clips(source, Repeats::written_out, job.log)) {
    if (find_by_name(atlas.frames, clip.name)) {
      job.log.warning(codes::clip_left_out, source.place,
                      concat("libGDX cannot tell the clip ", in_quotes(clip.name),
                             " from the frame of that name"),
                      "rename one");
      continue;
    }
    check_libgdx_name(clip.name, source, job.log);
    add_libgdx_clip(clip, regions_on);
  }
  std::string text;
  for (std::size_t i = 0; i < atlas.pages.size(); ++i) {
    const Page& page = atlas.pages[i];
    text += concat(i == 0 ? "" : "\n", page.image, "\nsize: ", page.size.width, ", ",
                   page.size.height, "\nformat: RGBA8888\nfilter: Nearest, Nearest\nrepeat: none\n",
                   atlas.premultiplied ? "pma: true\n" : "", regions_on[i]);
  }
  return {{source.stem + ".atlas", text}};
}

}  // namespace asset
