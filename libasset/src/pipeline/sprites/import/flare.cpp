// The Flare engine's animation files.

#include <algorithm>
#include <set>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/flare_text.hpp"
#include "pipeline/base/read/text_file.hpp"
#include "pipeline/picture/aseprite/aseprite_blend.hpp"
#include "pipeline/sprites/import/codes.hpp"
#include "pipeline/sprites/import/formats.hpp"
#include "pipeline/sprites/import/page_regions.hpp"

namespace asset::sprite_import {
namespace {

constexpr std::array<std::string_view, 6> flare_file_keys{
    "image", "render_size", "render_offset", "blend_mode", "alpha_mod", "color_mod"};
constexpr std::array<std::string_view, 6> flare_clip_keys{"frames",   "duration",     "type",
                                                          "position", "active_frame", "frame"};

// By Flare's number: the name on the map's compass, and where that faces on the screen.
constexpr std::array<std::string_view, 8> map_compass{"SW", "W", "NW", "N", "NE", "E", "SE", "S"};
constexpr std::array screen_compass{Direction::w, Direction::nw, Direction::n, Direction::ne,
                                    Direction::e, Direction::se, Direction::s, Direction::sw};

bool is_among(std::span<const std::string_view> keys, std::string_view key) {
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

enum class FlarePlay : std::uint8_t { play_once, looped, back_forth };

// What carries over from one clip to the next.
struct FlareTiming {
  std::int32_t frames = 0;
  std::int64_t duration_us = 0;
  FlarePlay play = FlarePlay::play_once;
  std::int32_t position = 0;
};

struct FlareCell {
  Region region;
  const Image* sheet;
};
// By direction, then by frame.
using FlareCells = std::map<std::int32_t, std::map<std::int32_t, FlareCell>>;

Result<std::vector<std::int32_t>> integers_within(const FlareEntry& entry, std::size_t count,
                                                  std::int32_t least, std::int32_t most) {
  const std::string wanted = concat(count_of(static_cast<std::int64_t>(count), "whole number"),
                                    " from ", least, " to ", most);
  ASSET_TRY(auto numbers, flare_integers(entry, count, wanted));
  for (const std::int32_t number : numbers) {
    if (number < least || number > most) return flare_value_error(entry, wanted);
  }
  return numbers;
}

Result<void> read_flare_timing(const FlareSection& section, FlareTiming& timing) {
  for (const FlareEntry& entry : section.entries) {
    if (entry.key == "frames" || entry.key == "position") {
      ASSET_TRY(const auto number, integers_within(entry, 1, 0, UINT16_MAX));
      (entry.key == "frames" ? timing.frames : timing.position) = number[0];
    } else if (entry.key == "duration") {
      const auto duration_us = flare_duration_us(entry.value);
      if (!duration_us || *duration_us < 0 || *duration_us > limits::frame_duration_us)
        return flare_value_error(entry, "a time such as 400ms or 2s");
      timing.duration_us = *duration_us;
    } else if (entry.key == "type") {
      constexpr std::array<std::string_view, 3> types{"play_once", "looped", "back_forth"};
      const auto* type = std::find(types.begin(), types.end(), entry.value);
      if (type == types.end()) return flare_value_error(entry, "play_once, looped or back_forth");
      timing.play = static_cast<FlarePlay>(type - types.begin());
    }
  }
  if (timing.frames > 0) return {};
  return Error(codes::import_damaged, section.place,
               concat("the clip ", in_quotes(section.name), " states no frames"), "add frames=N");
}

// Flare acts as an active frame ends, which is when playback enters the next.
Result<std::vector<Marker>> read_active_frames(const FlareSection& section,
                                               const FlareTiming& timing, std::uint32_t steps) {
  std::set<std::uint32_t> active;
  const FlareEntry* entry = section.find("active_frame");
  if (entry == nullptr) {
    if (timing.play == FlarePlay::play_once && steps > 1) active.insert((steps - 1) / 2);
  } else if (entry->value == "all") {
    for (std::uint32_t step = 0; step < steps; ++step) active.insert(step);
  } else {
    for (const std::string_view value : flare_values(entry->value)) {
      const auto step = parse_number<std::uint32_t>(value);
      if (!step) return flare_value_error(*entry, "all, or numbers of frames");
      active.insert(std::min(*step, steps - 1));
    }
  }
  std::vector<Marker> markers;
  markers.reserve(active.size());
  for (const std::uint32_t step : active)
    markers.push_back({"active", std::min(step + 1, steps - 1)});
  return markers;
}

class FlareImporter {
 public:
  explicit FlareImporter(Import& import) : import_(import), mods_(import.path, import.files) {}

  Result<void> run() {
    ASSET_TRY(const std::vector<FlareSection> sections, mods_.read(import_.path));
    ASSET_CHECK(read_header(sections.front()));
    if (sections.size() == 1) return Error(codes::import_damaged, {}, "the file has no clips");
    FlareTiming timing;
    for (const FlareSection& section : std::span(sections).subspan(1)) {
      if (import_.clips_are_full()) break;
      name_unknown_keys(section, flare_clip_keys);
      Result<void> added = read_flare_timing(section, timing);
      if (added) added = add_section(section, timing);
      if (!added && added.error().code() == codes::over_limit) return added;
      if (!added) added.error().write_to(import_.log);
    }
    return {};
  }

 private:
  void name_unknown_keys(const FlareSection& section, std::span<const std::string_view> known) {
    for (const FlareEntry& entry : section.entries) {
      if (is_among(known, entry.key) || !unknown_keys_.insert(entry.key).second) continue;
      import_.log.warning(codes::import_left_out, entry.place,
                          concat("the key ", in_quotes(entry.key), " is left out"),
                          suggest(entry.key, known));
    }
  }

  Result<void> read_header(const FlareSection& header) {
    name_unknown_keys(header, flare_file_keys);
    std::array<std::int32_t, 4> tint{255, 255, 255, 255};
    for (const FlareEntry& entry : header.entries) {
      if (entry.key == "render_size" || entry.key == "render_offset") {
        ASSET_TRY(const auto pair, integers_within(entry, 2, INT16_MIN, INT16_MAX));
        (entry.key == "render_size" ? cell_extent_ : cell_anchor_) = {pair[0], pair[1]};
      } else if (entry.key == "color_mod" || entry.key == "alpha_mod") {
        const bool is_color = entry.key == "color_mod";
        ASSET_TRY(const auto factors, integers_within(entry, is_color ? 3 : 1, 0, 255));
        std::copy(factors.begin(), factors.end(), tint.begin() + (is_color ? 0 : 3));
      } else if (entry.key == "blend_mode" && entry.value != "normal") {
        import_.left_out(entry.place,
                         concat("the blend mode ", in_quotes(entry.value), " is left out"));
      }
    }
    for (const FlareEntry& entry : header.entries) {
      const auto values = flare_values(entry.value);
      if (entry.key != "image" || values.empty()) continue;
      Image& sheet = sheets_[std::string(values.size() > 1 ? values[1] : "")];
      ASSET_TRY(sheet, read_sheet(values[0], entry.place));
      if (first_sheet_ == nullptr) first_sheet_ = &sheet;
      for (Rgba& pixel : sheet.pixels()) {
        const auto tinted = [&](int value, std::size_t channel) {
          return static_cast<std::uint8_t>(times_fraction(value, tint[channel]));
        };
        pixel = {tinted(pixel.r, 0), tinted(pixel.g, 1), tinted(pixel.b, 2), tinted(pixel.a, 3)};
      }
    }
    if (first_sheet_ != nullptr) return {};
    return Error(codes::import_damaged, {}, "the file names no image, so it can only be a template",
                 "import a file that has one");
  }

  Result<Image> read_sheet(std::string_view name, const Place& place) {
    const Result<std::filesystem::path> path = mods_.require(name, place);
    if (path) return read_region_page({*path, to_utf8(path->filename()), place}, false, import_);
    Result<Image> beside =
        read_region_page({import_.path, std::string(name), place}, true, import_);
    return beside || beside.error().code() != codes::file_missing ? std::move(beside)
                                                                  : path.error();
  }

  Result<FlareCells> listed_cells(const FlareSection& section, const FlareTiming& timing) const {
    FlareCells cells;
    for (const FlareEntry& entry : section.entries) {
      if (entry.key != "frame") continue;
      const auto values = flare_values(entry.value);
      std::array<std::int32_t, 8> numbers{};
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        auto number = i < values.size() ? parse_number<std::int32_t>(values[i]) : std::nullopt;
        if (i == 1 && values.size() > 1 && is_among(map_compass, values[1])) {
          number = static_cast<std::int32_t>(
              std::find(map_compass.begin(), map_compass.end(), values[1]) - map_compass.begin());
        }
        if (!number || *number < -limits::image_side || *number > limits::image_side)
          return flare_value_error(entry, "index,direction,x,y,w,h,ax,ay");
        numbers[i] = *number;
      }
      const auto [index, direction, x, y, width, height, anchor_x, anchor_y] = numbers;
      if (index < 0 || index >= timing.frames || direction < 0 || direction > 7) {
        import_.left_out(
            entry.place,
            concat("frame ", index, " of direction ", direction, " is never shown: the clip has ",
                   count_of(timing.frames, "frame"), " and 8 directions"));
        continue;
      }
      const auto sheet = values.size() > 8 ? sheets_.find(values[8]) : sheets_.end();
      FlareCell& cell = cells[direction][index];
      cell.sheet = sheet != sheets_.end() ? &sheet->second : first_sheet_;
      cell.region = {{.anchor = as_vec2({anchor_x, anchor_y})}, {x, y, width, height}};
      cell.region.place = entry.place;
    }
    return cells;
  }

  // A row for each direction, as far as the sheet has them.
  Result<FlareCells> grid_cells(const FlareSection& section, const FlareTiming& timing) const {
    const auto [width, height] = cell_extent_;
    if (width <= 0 || height <= 0 ||
        std::int64_t{timing.position + timing.frames} * width > limits::image_side) {
      return Error(codes::import_damaged, section.place,
                   concat("the clip ", in_quotes(section.name),
                          " lists no frame, and render_size is ", Size{width, height}),
                   "state one or the other");
    }
    // Once, and not for each of what may be half a million cells.
    const Rect first_row{timing.position * width, 0, timing.frames * width, height};
    if (!contains(first_sheet_->bounds(), first_row)) {
      return Error(codes::import_outside_page, section.place,
                   concat("the clip ", in_quotes(section.name), " lies at ", first_row,
                          ", but its page is ", first_sheet_->size(), " px"));
    }
    FlareCells cells;
    for (std::int32_t row = 0; row < std::clamp(first_sheet_->height() / height, 1, 8); ++row) {
      for (std::int32_t index = 0; index < timing.frames; ++index) {
        Region region{{.anchor = as_vec2(cell_anchor_)},
                      {(timing.position + index) * width, row * height, width, height}};
        region.place = section.place;
        cells[row][index] = {std::move(region), first_sheet_};
      }
    }
    return cells;
  }

  Result<std::vector<ClipFrame>> add_track(const std::string& name,
                                           std::map<std::int32_t, FlareCell>& cells,
                                           const FlareTiming& timing) {
    // The engine shows each frame for at least one of its 60 ticks a second.
    constexpr std::int64_t tick_us = 16'667;
    const std::int64_t whole_us =
        timing.duration_us >= timing.frames ? timing.duration_us : tick_us * timing.frames;
    std::vector<ClipFrame> frames;
    for (std::int32_t index = 0; index < timing.frames; ++index) {
      const auto cell = cells.find(index);
      const bool is_drawn = cell != cells.end() && cell->second.region.box.size().area() != 0;
      if (is_drawn) cell->second.region.frame.name = name_below(name, concat(index));
      const std::int64_t duration_us =
          whole_us * (index + 1) / timing.frames - whole_us * index / timing.frames;
      if (!is_drawn) {
        ASSET_TRY(const FrameId blank, import_.blank_frame());
        frames.push_back({blank, duration_us});
        continue;
      }
      ImportedFrame cut = cut_region(cell->second.region, *cell->second.sheet, import_);
      cut.duration_us = duration_us;
      ASSET_TRY(const FrameId id, import_.add_frame(std::move(cut)));
      frames.push_back({id, duration_us});
    }
    // Unlike a ping-pong, this shows both ends twice.
    for (std::int32_t index = timing.frames; timing.play == FlarePlay::back_forth && index-- > 0;)
      frames.push_back(ClipFrame(frames[index]));
    return frames;
  }

  Result<void> check_room_for_cells(const FlareCells& cells) const {
    std::int64_t pixels = 0;
    for (const auto& [direction, of_direction] : cells) {
      for (const auto& [index, cell] : of_direction) pixels += pixels_cut(cell.region, *cell.sheet);
    }
    return import_.check_room(0, pixels);
  }

  Result<void> add_section(const FlareSection& section, const FlareTiming& timing) {
    ASSET_TRY(FlareCells cells, section.find("frame") != nullptr ? listed_cells(section, timing)
                                                                 : grid_cells(section, timing));
    ASSET_CHECK(check_room_for_cells(cells));
    const auto steps =
        static_cast<std::uint32_t>(timing.frames) * (timing.play == FlarePlay::back_forth ? 2 : 1);
    Clip clip{clip_names_.claim(section.name, import_.log),
              timing.play == FlarePlay::play_once ? ClipMode::once : ClipMode::loop};
    ASSET_TRY(clip.markers, read_active_frames(section, timing, steps));
    // Fewer than eight are variants of an effect, and not facings.
    const bool has_facings = cells.size() == screen_compass.size();
    for (auto& [direction, of_direction] : cells) {
      const std::string name = has_facings
                                   ? name_below(clip.name, to_string(screen_compass[direction]))
                               : cells.size() == 1 ? clip.name
                                                   : name_below(clip.name, concat(direction));
      ASSET_TRY(std::vector<ClipFrame> frames, add_track(name, of_direction, timing));
      if (has_facings) {
        clip.tracks.push_back({screen_compass[direction], std::move(frames)});
        continue;
      }
      Clip variant = clip;
      variant.name = name;
      variant.tracks.push_back({std::nullopt, std::move(frames)});
      import_.add_clip(std::move(variant));
    }
    std::sort(clip.tracks.begin(), clip.tracks.end(),
              [](const ClipTrack& a, const ClipTrack& b) { return a.direction < b.direction; });
    if (has_facings) import_.add_clip(std::move(clip));
    return {};
  }

  Import& import_;
  FlareMods mods_;
  std::map<std::string, Image, std::less<>> sheets_;
  const Image* first_sheet_ = nullptr;
  Point cell_extent_;
  Point cell_anchor_;
  UniqueNames clip_names_{"clip"};
  std::set<std::string> unknown_keys_;
};

}  // namespace

bool is_flare_animation(const Import& import) {
  for (std::string_view rest = import.text; !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    if (line.empty() || line.starts_with('#') || line.starts_with('[')) continue;
    if (line == "APPEND" || line.starts_with("INCLUDE ")) return true;
    if (line.find('=') == std::string_view::npos) return false;
    const std::string_view key = trim(line.substr(0, line.find('=')));
    if (is_among(flare_file_keys, key) || key == "frames") return true;
  }
  return false;
}

Result<void> import_flare_animation(Import& import) { return FlareImporter(import).run(); }

}  // namespace asset::sprite_import
