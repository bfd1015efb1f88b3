#include "preview/web/atlas_html.hpp"

#include <algorithm>
#include <vector>

#include "core/text.hpp"
#include "pipeline/base/read/base64.hpp"
#include "pipeline/picture/png/png_encode.hpp"
#include "preview/pictures/atlas_picture.hpp"

namespace asset::view {
namespace {

constexpr unsigned char viewer_html[] = {
#include "atlas_viewer.html.inc"
};
constexpr unsigned char viewer_css[] = {
#include "atlas_viewer.css.inc"
};
constexpr unsigned char viewer_js[] = {
#include "atlas_viewer.js.inc"
};

std::string_view text_of(std::span<const unsigned char> file) {
  return as_text(std::as_bytes(file));
}

template <class Items, class Describe>
Json json_list_of(const Items& items, Describe describe) {
  std::vector<Json> described;
  described.reserve(items.size());
  for (const auto& item : items) described.push_back(describe(item));
  return Json::list(described);
}

// The shapes of these objects are declared at the top of atlas_viewer.js.

Json describe_frame(const Frame& frame) {
  const auto box = [](const NamedBox& named) {
    return Json::list({named.box.x, named.box.y, named.box.width, named.box.height});
  };
  return JsonObject()
      .add("name", frame.name)
      .add("page", frame.page)
      .add("rect", frame.rect)
      .add("trimmed", frame.trimmed_rect())
      .add("size", frame.size)
      .add("rotated", frame.rotated)
      .add("flipX", frame.flip_x)
      .add("flipY", frame.flip_y)
      .add("boxes", json_list_of(frame.boxes, box))
      .add("points",
           json_list_of(frame.points, [](const NamedPoint& named) { return named.point; }));
}

Json describe_clip(const Atlas& atlas, const Clip& clip) {
  const auto step = [&](const ClipFrame& each) -> Json {
    return JsonObject()
        .add("frame", static_cast<std::uint32_t>(each.frame))
        .add("us", each.duration_us)
        .add("anchor", anchor_of(atlas.frame(each.frame), &clip));
  };
  const auto track = [&](const ClipTrack& each) -> Json {
    return JsonObject()
        .add("direction", each.direction ? to_string(*each.direction) : "")
        .add("steps", json_list_of(each.frames, step));
  };
  const auto marker = [](const Marker& each) -> Json {
    return JsonObject().add("name", each.name).add("frame", each.frame);
  };
  return JsonObject()
      .add("name", clip.name)
      .add("mode", to_string(clip.mode))
      .add("reverse", clip.reverse)
      .add("repeat", clip.repeat)
      .add("tracks", json_list_of(clip.tracks, track))
      .add("markers", json_list_of(clip.markers, marker));
}

Json describe_atlas(const Atlas& atlas, std::span<const Bytes> page_pngs, std::string_view title) {
  const Bytes* png = page_pngs.data();
  const auto page = [&](const Page& each) -> Json {
    return JsonObject()
        .add("name", each.image)
        .add("size", each.size)
        .add("png", to_base64(*png++));
  };
  return JsonObject()
      .add("title", title)
      .add("pages", json_list_of(atlas.pages(), page))
      .add("frames", json_list_of(atlas.frames(), describe_frame))
      .add("clips", json_list_of(atlas.clips(),
                                 [&](const Clip& clip) { return describe_clip(atlas, clip); }));
}

// Only `<` can end a script element or open a comment in it, and JSON has it only within strings.
std::string for_script_element(const Json& json) {
  std::string text;
  text.reserve(json.text().size());
  for (const char letter : json.text()) {
    if (letter == '<') {
      text += "\\u003c";
    } else {
      text += letter;
    }
  }
  return text;
}

std::string atlas_html(const Atlas& atlas, std::span<const Bytes> page_pngs,
                       std::string_view title) {
  // Only the template is searched, so a name that looks like a slot stays a name.
  std::string_view rest = text_of(viewer_html);
  std::string page;
  const auto fill = [&](std::string_view slot, std::string_view content) {
    const std::size_t at = rest.find(slot);
    page.append(rest.substr(0, at)).append(content);
    rest.remove_prefix(at + slot.size());
  };
  fill("{{style}}", text_of(viewer_css));
  fill("{{atlas}}", for_script_element(describe_atlas(atlas, page_pngs, title)));
  fill("{{script}}", text_of(viewer_js));
  page += rest;
  return page;
}

}  // namespace

Rendering render_web_page(LoadedAtlas loaded, const std::filesystem::path& manifest, Job& job) {
  std::vector<RowSource> pictures;
  for (Image& page : loaded.pages) {
    unpremultiply(page.pixels());
    pictures.push_back(rows_of(page));
  }
  std::vector<Bytes> pngs;
  for (EncodedPng& png : encode_pngs(pictures, Effort::normal, job)) {
    pngs.push_back(std::move(png.bytes));
  }
  const std::filesystem::path stem = manifest.stem();
  const std::string html =
      atlas_html(loaded.atlas, pngs, to_utf8(stem.extension() == ".atlas" ? stem.stem() : stem));
  const auto bytes = bytes_of(html);
  return atlas_rendering(loaded.atlas, {bytes.begin(), bytes.end()});
}

}  // namespace asset::view
