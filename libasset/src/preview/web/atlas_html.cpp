#include "preview/web/atlas_html.hpp"

#include <vector>

#include "core/text.hpp"
#include "pipeline/picture/png/png_encode.hpp"
#include "preview/pictures/atlas_picture.hpp"
#include "preview/web/describe_atlas.hpp"

namespace asset::view {
namespace {

constexpr unsigned char page_html[] = {
#include "page_html.inc"
};
constexpr unsigned char page_css[] = {
#include "page_css.inc"
};
constexpr unsigned char page_js[] = {
#include "page_js.inc"
};

std::string_view text_of(std::span<const unsigned char> file) {
  return as_text(std::as_bytes(file));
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

std::string atlas_html(const Json& atlas) {
  // Only the template is searched, so a name that looks like a slot stays a name.
  std::string_view rest = text_of(page_html);
  std::string page;
  const auto fill = [&](std::string_view slot, std::string_view content) {
    const std::size_t at = rest.find(slot);
    page.append(rest.substr(0, at)).append(content);
    rest.remove_prefix(at + slot.size());
  };
  fill("{{style}}", text_of(page_css));
  fill("{{atlas}}", for_script_element(atlas));
  fill("{{script}}", text_of(page_js));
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
  const std::string title = to_utf8(stem.extension() == ".atlas" ? stem.stem() : stem);
  const std::string html = atlas_html(describe_atlas(loaded, pngs).add("title", title));
  const auto bytes = bytes_of(html);
  return atlas_rendering(loaded.atlas, {bytes.begin(), bytes.end()});
}

}  // namespace asset::view
