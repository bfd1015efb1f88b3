// Godot 4: one SpriteFrames for the clips, and a resource for each still and each nine-slice.

#include <algorithm>
#include <set>

#include "pipeline/base/output/file_names.hpp"
#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/sprites/export/flat_clips.hpp"
#include "pipeline/sprites/export/spellings.hpp"

namespace asset {
namespace {

// Godot reads the escapes of JSON.
std::string godot_string(std::string_view text) { return Json(text).text(); }

// Without a point it would be an integer.
std::string godot_float(double number) {
  const std::string digits = Json(number).text();
  return digits.find('.') == std::string::npos ? digits + ".0" : digits;
}

std::string godot_rect(const Rect& rect) {
  return concat("Rect2(", rect.x, ", ", rect.y, ", ", rect.width, ", ", rect.height, ')');
}

std::string godot_header(std::string_view type, std::size_t other_resources) {
  return concat("[gd_resource type=\"", type, "\" load_steps=", other_resources + 1,
                " format=3]\n\n");
}

std::string godot_page(std::string_view path, std::uint32_t page) {
  return concat("[ext_resource type=\"Texture2D\" path=", godot_string(path), " id=\"page", page,
                "\"]\n\n");
}

std::string godot_texture(const Frame& frame, const Insets& margins) {
  return concat("resource_name = ", godot_string(frame.name), "\natlas = ExtResource(\"page",
                frame.page, "\")\nregion = ", godot_rect(frame.rect), "\nmargin = ",
                godot_rect({margins.left, margins.top, margins.left + margins.right,
                            margins.top + margins.bottom}),
                "\nfilter_clip = true\n");
}

std::string godot_anchor(Vec2 anchor) {
  return concat("metadata/anchor = Vector2(", Json(anchor.x).text(), ", ", Json(anchor.y).text(),
                ")\n");
}

std::string godot_sprite_frames(const Manifest& atlas, std::span<const FlatClip> clips) {
  SharedCanvas canvas;
  for (const FlatClip& clip : clips) canvas.add(clip);
  std::set<std::uint32_t> pages;
  std::map<std::string, std::size_t> texture_ids;
  std::string textures, animations;
  for (const FlatClip& clip : clips) {
    const auto unit_us = static_cast<double>(clip.steps.front().duration_us);
    std::string frames;
    for (const FlatClip::Step& step : clip.steps) {
      pages.insert(step.frame->page);
      const auto [texture, is_new] = texture_ids.try_emplace(
          godot_texture(*step.frame, canvas.margins(step)), texture_ids.size());
      if (is_new) {
        textures += concat("[sub_resource type=\"AtlasTexture\" id=\"frame", texture->second,
                           "\"]\n", texture->first, '\n');
      }
      frames +=
          concat(frames.empty() ? "" : ", ",
                 "{\n\"duration\": ", godot_float(static_cast<double>(step.duration_us) / unit_us),
                 ",\n\"texture\": SubResource(\"frame", texture->second, "\")\n}");
    }
    animations +=
        concat(animations.empty() ? "" : ", ", "{\n\"frames\": [", frames,
               "],\n\"loop\": ", clip.plays == 0 ? "true" : "false", ",\n\"name\": &",
               godot_string(clip.name), ",\n\"speed\": ", godot_float(1e6 / unit_us), "\n}");
  }
  std::string text = godot_header("SpriteFrames", pages.size() + texture_ids.size());
  for (const std::uint32_t page : pages) text += godot_page(atlas.pages[page].image, page);
  const Point anchor = canvas.anchor();
  return concat(text, textures, "[resource]\nanimations = [", animations, "]\n",
                godot_anchor({static_cast<float>(anchor.x), static_cast<float>(anchor.y)}));
}

std::string godot_still(const Frame& frame, std::string_view page_path) {
  const auto& sides = frame.nine_slice;
  const std::string head = godot_header(sides ? "StyleBoxTexture" : "AtlasTexture", 1) +
                           godot_page(page_path, frame.page) + "[resource]\n";
  if (!sides)
    return head + godot_texture(frame, margins_of(frame)) + godot_anchor(anchor_of(frame));
  return concat(head, "resource_name = ", godot_string(frame.name),
                "\ntexture = ExtResource(\"page", frame.page,
                "\")\ntexture_margin_left = ", godot_float(sides->left),
                "\ntexture_margin_top = ", godot_float(sides->top),
                "\ntexture_margin_right = ", godot_float(sides->right),
                "\ntexture_margin_bottom = ", godot_float(sides->bottom),
                "\nregion_rect = ", godot_rect(frame.rect), '\n');
}

}  // namespace

ExportedFiles export_godot(const ExportSource& source, Job& job) {
  const Manifest& atlas = source.atlas;
  if (const std::size_t at = source.name.find_first_of(":\\"); at != std::string::npos) {
    job.log.error(codes::name_refused, source.place,
                  concat("Godot cannot find a page with ", source.name[at], " in its name"),
                  "give the atlas another name");
  }
  const std::vector<FlatClip> clips = flat_clips(source, Repeats::written_out, job.log);
  ExportedFiles files{{source.stem + ".tres", godot_sprite_frames(atlas, clips)}};
  std::vector<bool> is_played(atlas.frames.size());
  for (const FlatClip& clip : clips) {
    for (const FlatClip::Step& step : clip.steps)
      is_played[step.frame - atlas.frames.data()] = true;
  }
  Spellings paths("Godot's file (on a disk that ignores case)", source, job.log);
  for (std::size_t id = 0; id < atlas.frames.size(); ++id) {
    const Frame& frame = atlas.frames[id];
    if (is_played[id] && !frame.nine_slice) continue;
    const std::string path =
        concat(source.stem, ".sprites/", portable_path(frame.name, "%"), ".tres");
    paths.claim(lower_ascii(path), frame.name);
    std::string up;
    for (auto depth = std::count(path.begin(), path.end(), '/'); depth > 0; --depth) up += "../";
    files.push_back({path, godot_still(frame, up + atlas.pages[frame.page].image)});
  }
  return files;
}

}  // namespace asset
