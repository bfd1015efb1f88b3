// Godot 4: one SpriteFrames for the clips, and a resource for each frame.

#include <algorithm>
#include <cmath>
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

// Returns the file that stands for each page: its image, or a CanvasTexture that adds its maps.
std::vector<std::string> godot_page_files(const ExportSource& source, ExportedFiles& files) {
  std::vector<std::string> names;
  for (const Page& page : source.atlas.pages) {
    std::string images = godot_page(page.image, 0);
    std::string properties = "diffuse_texture = ExtResource(\"page0\")\n";
    std::uint32_t count = 1;
    for (const std::string_view map : {"normal", "specular"}) {
      const std::string file = companion_file(page, map);
      if (file.empty()) continue;
      images += godot_page(file, count);
      properties += concat(map, "_texture = ExtResource(\"page", count++, "\")\n");
    }
    names.push_back(count == 1 ? page.image : concat(source.stem, '-', names.size(), ".tres"));
    if (count == 1) continue;
    files.push_back({names.back(), concat(godot_header("CanvasTexture", count), images,
                                          "[resource]\n", properties)});
  }
  return names;
}

// `corner` is where the frame's own canvas lies on `canvas`.
std::string godot_texture(const Frame& frame, Size canvas, Vec2 corner = {}) {
  return concat("resource_name = ", godot_string(frame.name), "\natlas = ExtResource(\"page",
                frame.page, "\")\nregion = ", godot_rect(frame.rect), "\nmargin = Rect2(",
                Json(corner.x + static_cast<float>(frame.offset.x)).text(), ", ",
                Json(corner.y + static_cast<float>(frame.offset.y)).text(), ", ",
                canvas.width - frame.rect.width, ", ", canvas.height - frame.rect.height,
                ")\nfilter_clip = true\n");
}

std::string godot_anchor(Vec2 anchor) {
  return concat("metadata/anchor = Vector2(", Json(anchor.x).text(), ", ", Json(anchor.y).text(),
                ")\n");
}

// Godot centres a texture and flips it about its centre. So the anchors go to the centre of the
// smallest canvas that then holds all frames.
Size canvas_centered_on_anchors(std::span<const FlatClip> clips) {
  const auto side_about = [](float anchor, std::int32_t side) {
    return static_cast<std::int32_t>(
        std::ceil(2 * std::max(anchor, static_cast<float>(side) - anchor)));
  };
  Size canvas;
  for (const FlatClip& clip : clips) {
    for (const FlatClip::Step& step : clip.steps) {
      const Vec2 anchor = step.anchor_or_center();
      canvas = {std::max(canvas.width, side_about(anchor.x, step.frame->size.width)),
                std::max(canvas.height, side_about(anchor.y, step.frame->size.height))};
    }
  }
  return canvas;
}

std::string godot_sprite_frames(std::span<const std::string> page_files,
                                std::span<const FlatClip> clips) {
  const bool has_anchors = std::ranges::any_of(clips, [](const FlatClip& clip) {
    return std::ranges::any_of(clip.steps, &FlatClip::Step::anchor_is_stated);
  });
  const Size canvas = canvas_centered_on_anchors(clips);
  const Vec2 center{static_cast<float>(canvas.width) / 2, static_cast<float>(canvas.height) / 2};
  const auto texture_of = [&](const FlatClip::Step& step) {
    return has_anchors ? godot_texture(*step.frame, canvas, center - step.anchor_or_center())
                       : godot_texture(*step.frame, step.frame->size);
  };
  std::set<std::uint32_t> pages;
  std::map<std::string, std::size_t> texture_ids;
  std::string textures, animations;
  for (const FlatClip& clip : clips) {
    // Durations are relative to the shortest, since Godot raises one that is below 0.01.
    const auto unit_us = static_cast<double>(
        std::ranges::min(clip.steps, {}, &FlatClip::Step::duration_us).duration_us);
    std::string frames;
    for (const FlatClip::Step& step : clip.steps) {
      pages.insert(step.frame->page);
      const auto [texture, is_new] = texture_ids.try_emplace(texture_of(step), texture_ids.size());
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
  for (const std::uint32_t page : pages) text += godot_page(page_files[page], page);
  return concat(text, textures, "[resource]\nanimations = [", animations, "]\n",
                godot_anchor(has_anchors ? center : Vec2{center.x, 2 * center.y}));
}

std::string godot_still(const Frame& frame, Vec2 anchor, std::string_view page_path) {
  const auto& sides = frame.nine_slice;
  const std::string head = godot_header(sides ? "StyleBoxTexture" : "AtlasTexture", 1) +
                           godot_page(page_path, frame.page) + "[resource]\n";
  if (!sides) return head + godot_texture(frame, frame.size) + godot_anchor(anchor);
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
  ExportedFiles files;
  const std::vector<std::string> page_files = godot_page_files(source, files);
  files.push_back({source.stem + ".tres", godot_sprite_frames(page_files, clips)});
  const std::vector<Vec2> anchors = anchors_by_frame(atlas);
  Spellings paths("Godot's file (on a disk that ignores case)", source, job.log);
  for (std::size_t id = 0; id < atlas.frames.size(); ++id) {
    const Frame& frame = atlas.frames[id];
    const std::string path =
        concat(source.stem, ".sprites/", portable_path(frame.name, "%"), ".tres");
    paths.claim(lower_ascii(path), frame.name);
    std::string up;
    for (auto depth = std::count(path.begin(), path.end(), '/'); depth > 0; --depth) up += "../";
    files.push_back({path, godot_still(frame, anchors[id], up + page_files[frame.page])});
  }
  return files;
}

}  // namespace asset
