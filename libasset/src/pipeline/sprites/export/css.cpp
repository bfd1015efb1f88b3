// A style sheet with a class for each frame and each clip. No name reaches it unfiltered.

#include <fmt/format.h>

#include <cmath>

#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/picture/pixels/changed_area.hpp"
#include "pipeline/sprites/export/flat_clips.hpp"
#include "pipeline/sprites/export/spellings.hpp"

namespace asset {
namespace {

std::string css_word(std::string_view name) {
  std::string word;
  while (!name.empty()) {
    const char32_t letter = take_code_point(name).value_or('-');
    const bool is_kept = is_ascii_alphanumeric(letter) || letter == '_' || letter > 0xA0;
    append_code_point(word, is_kept ? letter : '-');
  }
  return word;
}

std::string css_prefix(std::string_view atlas_name) {
  const std::string word = css_word(atlas_name);
  return word.front() == '-' || is_ascii_digit(word.front()) ? '_' + word : word;
}

std::string css_url(std::string_view file) {
  std::string address;
  for (const char letter : file) {
    const auto byte = static_cast<unsigned char>(letter);
    if (is_ascii_alphanumeric(byte) ||
        std::string_view("-_.@").find(letter) != std::string_view::npos) {
      address += letter;
    } else {
      address += fmt::format("%{:02X}", byte);
    }
  }
  return concat("url(\"", address, "\")");
}

// The element is as large as the texels, or it would show their neighbours.
std::string css_picture(const Manifest& atlas, const Frame& frame, const Insets& margins,
                        Vec2 anchor) {
  const auto px = [&](auto length) {
    return Json(static_cast<float>(length) / atlas.scale).text() + "px";
  };
  const Page& page = atlas.pages[frame.page];
  std::string text =
      concat("width: ", px(frame.rect.width), "; height: ", px(frame.rect.height),
             "; margin: ", px(margins.top), ' ', px(margins.right), ' ', px(margins.bottom), ' ',
             px(margins.left), "; background: ", css_url(page.image), ' ', px(-frame.rect.x), ' ',
             px(-frame.rect.y), " no-repeat; ");
  if (atlas.scale != 1)
    text += concat("background-size: ", px(page.size.width), ' ', px(page.size.height), "; ");
  return concat(text, "transform-origin: ", px(anchor.x - static_cast<float>(frame.offset.x)), ' ',
                px(anchor.y - static_cast<float>(frame.offset.y)), ';');
}

// The part of a frame's plane that its canvas covers, when its anchor is at 0, 0.
Rect canvas_about_anchor(const FlatClip::Step& step) {
  const Vec2 anchor = step.anchor_or_center();
  return rect_at({-static_cast<std::int32_t>(std::floor(anchor.x)),
                  -static_cast<std::int32_t>(std::floor(anchor.y))},
                 step.frame->size);
}

std::string css_clip(const Manifest& atlas, const FlatClip& clip, std::string_view name,
                     std::string_view common) {
  Rect shared = canvas_about_anchor(clip.steps.front());
  for (const FlatClip::Step& step : clip.steps)
    shared = bounding_rect(shared, canvas_about_anchor(step));
  const auto picture = [&](const FlatClip::Step& step) {
    const Rect own = canvas_about_anchor(step);
    const Insets inner = margins_of(*step.frame);
    const Insets margins{inner.left + own.x - shared.x, inner.top + own.y - shared.y,
                         inner.right + shared.right() - own.right(),
                         inner.bottom + shared.bottom() - own.bottom()};
    return css_picture(atlas, *step.frame, margins, step.anchor_or_center());
  };
  std::int64_t total_us = 0;
  for (const FlatClip::Step& step : clip.steps) total_us += step.duration_us;
  std::string text =
      concat("\n.", name, " { ", common, picture(clip.steps.front()), "\n  animation: ", name, ' ',
             Json(static_cast<double>(total_us) / 1000).text(), "ms step-end ",
             clip.plays == 0 ? "infinite" : concat(clip.plays, " forwards"), "; }\n@keyframes ",
             name, " {\n");
  std::int64_t start_us = 0;
  for (const FlatClip::Step& step : clip.steps) {
    const double share = 100 * static_cast<double>(start_us) / static_cast<double>(total_us);
    text += concat("  ", Json(static_cast<float>(share)).text(),
                   &step == &clip.steps.back() ? "%, 100% { " : "% { ", picture(step), " }\n");
    start_us += step.duration_us;
  }
  return text + "}\n";
}

}  // namespace

ExportedFiles export_css(const ExportSource& source, Job& job) {
  const Manifest& atlas = source.atlas;
  const std::string prefix = css_prefix(source.name);
  const std::string common =
      concat("display: inline-block; ", source.pixel_art ? "image-rendering: pixelated; " : "");
  const auto anchors = stated_anchors_by_frame(atlas);
  Spellings classes("the CSS class", source, job.log);
  std::string text = "@charset \"UTF-8\";\n/* Written by atlaspack. */\n";
  for (std::size_t id = 0; id < atlas.frames.size(); ++id) {
    const Frame& frame = atlas.frames[id];
    text += concat(
        '.', classes.claim(concat(prefix, '-', css_word(frame.name)), frame.name), " { ", common,
        css_picture(atlas, frame, margins_of(frame), anchors[id].value_or(center_of(frame))),
        " }\n");
  }
  for (const FlatClip& clip : flat_clips(source, Repeats::counted, job.log)) {
    text += css_clip(atlas, clip,
                     classes.claim(concat(prefix, "--", css_word(clip.name)), clip.name), common);
  }
  return {{source.stem + ".css", text}};
}

}  // namespace asset
