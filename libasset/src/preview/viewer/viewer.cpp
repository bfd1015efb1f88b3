#include "preview/viewer/viewer.hpp"

#include <fmt/format.h>

#include <asset/sprite/label_font.hpp>
#include <chrono>
#include <thread>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/base/output/output_set.hpp"
#include "pipeline/picture/encode/encode_image.hpp"
#include "preview/pictures/clip_picture.hpp"
#include "preview/scene/scene.hpp"

namespace asset::view {
namespace {

constexpr std::int64_t tick_us = 16'000;
constexpr std::int64_t key_step_us = 20'000;
constexpr std::int64_t watch_interval_us = 100'000;
// After a longer stall, such as a reload, the stage goes on from where it was.
constexpr std::int64_t max_tick_us = 250'000;
constexpr float key_pan_px = 48;
constexpr std::size_t max_faults_shown = 6;
constexpr float zoom_steps[] = {1.0F / 64, 1.0F / 32, 1.0F / 16, 0.125F, 0.25F, 0.5F, 1,  2,
                                3,         4,         6,         8,      12,    16,   32, 64};
constexpr std::string_view viewer_keys =
    "Arrows pan  +/- zoom  Home reset  Space pause  . step  Backspace restart  Tab overlay  "
    "PgUp/PgDn turn  F12 screenshot  F1 hide  Esc quit";
constexpr std::string_view part_keys = "N/P next or previous alone  A all";

std::int64_t clock_us() {
  using namespace std::chrono;
  return duration_cast<microseconds>(steady_clock::now().time_since_epoch()).count();
}

float zoom_to_fit(const RectF& bounds, Size window) {
  const float room = std::min(static_cast<float>(window.width) / bounds.width,
                              static_cast<float>(window.height) / bounds.height);
  const float* above = std::upper_bound(std::begin(zoom_steps) + 1, std::end(zoom_steps), room);
  return std::min(above[-1], 8.0F);
}

// Keeps the view on the art that it was nearest to, wherever that is now.
Vec2 pan_after_reload(const Stage& before, const Stage& after, Vec2 pan) {
  const Vec2 seen = before.camera().center + pan;
  std::vector<Landmark> old_places = before.landmarks();
  std::ranges::stable_sort(old_places, {}, [&](const Landmark& each) {
    return std::hypot(each.pixel.x - seen.x, each.pixel.y - seen.y);
  });
  const std::vector<Landmark> new_places = after.landmarks();
  for (const Landmark& old : old_places) {
    const auto same = std::ranges::find(new_places, old.name, &Landmark::name);
    if (same != new_places.end()) return seen + same->pixel - old.pixel - after.camera().center;
  }
  return pan;
}

Result<std::string> chosen_clip(const std::string& typed, const Stage& stage) {
  const std::vector<std::string_view> names = stage.parts();
  if (names.empty()) return inapplicable_flag("--clip", "where there are no clips to choose from");
  const std::string_view name = full_clip_name(typed, names);
  if (const auto found = parse_choice(name, names); !found)
    return for_flag("--clip", found.error());
  return std::string(name);
}

// `.` and `art/` have no file name.
std::string name_to_show(const std::filesystem::path& path) {
  return to_utf8(whole_path(path).filename());
}

}  // namespace

void Viewer::print_line(std::string_view line) const {
  if (options_.quiet) return;
  system::print(system::Stream::output, printable(line) + '\n');
}

// Bypasses the job's log, since a fault that the user then fixes must not fail the run.
void Viewer::show_faults(std::span<const Diagnostic> faults) {
  std::vector<std::string> lines;
  for (const Diagnostic& fault : faults) lines.push_back(to_string(fault));
  std::string shown;
  for (std::size_t i = 0; i < std::min(lines.size(), max_faults_shown); ++i)
    shown += concat(i == 0 ? "" : "\n", lines[i]);
  if (std::exchange(faults_, shown) == shown) return;
  for (const std::string& line : lines) system::print(system::Stream::errors, line + '\n');
}

Result<std::unique_ptr<Stage>> Viewer::load(Job& job) {
  job.inputs.report_to(&watch_);
  LoadOptions loading = options_.load;
  loading.files = &job.inputs;
  return open_stage(options_.stage, {loading, window_.backend(), job.log, &job});
}

// Replays the keys, which brings each machine to the state that it was in.
void Viewer::catch_up(Stage& fresh) const {
  const auto advance_to = [&](std::int64_t time_us) {
    fresh.advance(std::min(time_us, max_scene_time_us) - fresh.time_us());
  };
  for (const StageKey& each : keys_since_start_) {
    advance_to(each.time_us);
    if (each.aim) fresh.aim(*each.aim);
    fresh.handle_key(each.key, each.down, [](std::string_view /*line*/) {});
  }
  if (aim_) fresh.aim(*aim_);
  const std::int64_t now_us = stage_->time_us();
  const std::int64_t loop_us = fresh.loop_us();
  if (loop_us > 0) fresh.restart();
  advance_to(loop_us > 0 ? now_us % loop_us : now_us);
}

void Viewer::reload() {
  // The window stands still from here on, which for a large folder takes seconds.
  render("building");
  window_.present();
  auto attempt = std::make_unique<Reload>(job_);
  Result<std::unique_ptr<Stage>> loaded = load(attempt->job);
  if (!loaded) loaded.error().write_to(attempt->job.log);
  std::vector<Diagnostic> faults;
  std::ranges::copy_if(attempt->faults.items(), std::back_inserter(faults),
                       [](const Diagnostic& each) { return each.severity >= Severity::warning; });
  // There is room for only a few, and warnings must not hide the errors.
  std::ranges::stable_sort(faults, std::greater(), &Diagnostic::severity);
  faults_.clear();
  show_faults(faults);
  if (!attempt->job.log.verdict()) return print_line("kept the last good state");
  faults_.clear();

  std::unique_ptr<Stage> fresh = *std::move(loaded);
  const bool has_lost_part = !part_.empty() && std::ranges::count(fresh->parts(), part_) == 0;
  if (has_lost_part) print_line(in_quotes(std::exchange(part_, "")) + " is gone, so all is shown");
  fresh->show_part(part_);
  catch_up(*fresh);
  pan_ = has_lost_part ? Vec2{} : pan_after_reload(*stage_, *fresh, pan_);
  stage_ = std::move(fresh);
  reload_ = std::move(attempt);
  if (has_lost_part) fit_zoom(window_.size());
  print_line("reloaded: " + status());
}

void Viewer::fit_zoom(Size window) {
  const RectF bounds = stage_->bounds();
  first_zoom_ = options_.zoom.value_or(bounds.width > 0 ? zoom_to_fit(bounds, window)
                                                        : stage_->camera().zoom);
  zoom_ = first_zoom_;
}

void Viewer::open() {
  const Camera own = stage_->camera();
  const Size desktop = window_.desktop_size();
  const auto side = [](std::int32_t wanted, std::int32_t low, std::int32_t room) {
    return std::min(std::max(wanted, low), room * 9 / 10);
  };
  const Size size = options_.size.value_or(
      Size{side(own.size.width, 640, desktop.width), side(own.size.height, 360, desktop.height)});
  stage_->show_part(part_);
  fit_zoom(size);
  overlay_ = options_.overlay.value_or("");
  paused_ = options_.paused_at_us.has_value();
  stage_->advance(options_.paused_at_us.value_or(0));
  window_.show(printable(name_to_show(options_.stage.path)) + " - assetview", size);
}

void Viewer::pass_time(std::int64_t elapsed_us) {
  if (const std::int64_t loop_us = stage_->loop_us();
      loop_us > 0 && stage_->time_us() + elapsed_us >= loop_us) {
    elapsed_us = (stage_->time_us() + elapsed_us) % loop_us;
    stage_->restart();
    keys_since_start_.clear();
  }
  stage_->advance(elapsed_us, [&](std::string_view line) { print_line(line); });
}

// The point that is `from_middle` pixels from the window's middle stays where it is.
void Viewer::zoom_about(int steps, Vec2 from_middle) {
  const float* first = std::begin(zoom_steps);
  const float* last = std::end(zoom_steps);
  const float before = zoom_;
  if (steps > 0) zoom_ = *std::upper_bound(first, last - 1, zoom_);
  if (steps < 0) zoom_ = std::lower_bound(first + 1, last, zoom_)[-1];
  pan_ = pan_ + from_middle * (1 / before - 1 / zoom_);
}

// A step of 0 shows all together. From one part to the next, the zoom stays, so that sizes compare.
void Viewer::step_through_parts(int step) {
  const std::vector<std::string_view> names = stage_->parts();
  const std::ptrdiff_t count = std::ssize(names);
  const bool was_alone = !part_.empty();
  std::ptrdiff_t index = step > 0 ? 0 : count - 1;
  if (was_alone) index = (std::ranges::find(names, part_) - names.begin() + count + step) % count;
  part_ = step == 0 ? "" : names[static_cast<std::size_t>(index)];
  stage_->show_part(part_);
  pan_ = {};
  if (!was_alone || step == 0) fit_zoom(window_.size());
}

void Viewer::handle_view_key(const std::string& key) {
  const float stride = key_pan_px / zoom_;
  if (key == "left" || key == "right") {
    pan_.x += key == "left" ? -stride : stride;
  } else if (key == "up" || key == "down") {
    pan_.y += key == "up" ? -stride : stride;
  } else if (key == "+" || key == "-") {
    zoom_about(key == "+" ? 1 : -1, {});
  } else if (key == "home") {
    pan_ = {};
    zoom_ = first_zoom_;
  } else if (key == "space" || key == "f2") {
    paused_ = !paused_;
  } else if (key == ".") {
    paused_ = true;
    pass_time(key_step_us);
  } else if (key == "backspace") {
    stage_->restart();
    keys_since_start_.clear();
  } else if ((key == "n" || key == "p" || key == "a") && !stage_->parts().empty()) {
    step_through_parts(key == "n" ? 1 : key == "p" ? -1 : 0);
  } else if (key == "tab") {
    const std::vector<std::string_view> names = stage_->overlays();
    auto next = std::ranges::find(names, overlay_);
    next = next == names.end() ? names.begin() : next + 1;
    overlay_ = next == names.end() ? "" : *next;
  } else if (key == "pageup" || key == "pagedown") {
    const int turn = key == "pagedown" ? 2 : direction_count - 2;
    aim_ = static_cast<Direction>((static_cast<int>(aim_.value_or(Direction::e)) + turn) %
                                  direction_count);
    stage_->aim(*aim_);
  } else {
    return;
  }
  print_line(status());
}

void Viewer::handle_key(const std::string& key) {
  if (key == "escape") {
    closed_ = true;
  } else if (key == "f1") {
    shows_help_ = !shows_help_;
  } else if (key == "f5") {
    reload();
  } else if (key == "f12") {
    save_screenshot();
  } else {
    handle_view_key(key);
  }
}

bool Viewer::send_to_stage(const std::string& key, bool down) {
  if (!stage_->handle_key(key, down, [&](std::string_view line) { print_line(line); }))
    return false;
  keys_since_start_.push_back({stage_->time_us(), key, down, aim_});
  return true;
}

void Viewer::handle(const Input& input) {
  const RectF window = Camera{window_.size()}.screen();
  switch (input.kind) {
    case Input::Kind::redraw: break;
    case Input::Kind::quit: closed_ = true; break;
    case Input::Kind::press:
      if (send_to_stage(input.key, true)) {
        held_keys_.insert(input.key);
      } else {
        handle_key(input.key);
      }
      break;
    case Input::Kind::repeat:
      if (!held_keys_.contains(input.key) && input.key != "space" && input.key != "f2")
        handle_view_key(input.key);
      break;
    case Input::Kind::release:
      if (held_keys_.erase(input.key) != 0) send_to_stage(input.key, false);
      break;
    case Input::Kind::drag: pan_ = pan_ - input.amount * (1 / zoom_); break;
    case Input::Kind::wheel:
      zoom_about(static_cast<int>(input.amount.y),
                 input.pointer - Vec2{window.width, window.height} * 0.5F);
      print_line(status());
      break;
  }
}

std::string Viewer::status() const {
  const Vec2 center = stage_->camera().center + pan_;
  return fmt::format("{} at {:.2f}s, zoom {:g}, pixel {},{}{}{}{}", paused_ ? "paused" : "playing",
                     static_cast<double>(stage_->time_us()) / 1e6, zoom_, std::lround(center.x),
                     std::lround(center.y), overlay_.empty() ? "" : ", overlay " + overlay_,
                     aim_ ? concat(", facing ", to_string(*aim_)) : "",
                     part_.empty() ? "" : ", only " + part_);
}

void Viewer::render(std::string_view notice) {
  const Camera camera{window_.size(), stage_->camera().center + pan_, zoom_};
  const Result<void> drawn = stage_->draw(context_, camera, overlay_, 1);
  Hud hud{faults_};
  if (shows_help_) {
    const std::string own_keys =
        stage_->parts().empty() ? stage_->key_help() : std::string(part_keys);
    hud.help = concat(status(), '\n', own_keys, own_keys.empty() ? "" : "\n", viewer_keys);
  }
  if (!notice.empty()) hud.help = concat(notice, hud.help.empty() ? "" : "\n", hud.help);
  draw_hud(context_, *font_, hud, camera.screen());
  const Result<void> rendered = window_.render(context_);
  if (!drawn || !rendered) show_faults((drawn ? rendered : drawn).error().diagnostics());
}

void Viewer::save_screenshot() {
  const std::string name = name_to_show(options_.stage.path);
  std::filesystem::path path;
  for (int number = 1; path.empty() || is_there(path); ++number) {
    path = options_.screenshots /
           path_from_utf8(fmt::format("{}-{:03}.png", name.substr(0, name.find('.')), number));
  }
  render();
  const Result<Bytes> file =
      encode_image_file(window_.pixels(), ImageFileFormat::png, job_.workers);
  const Result<void> saved = file ? write_preview(path, *file, job_) : file.error();
  if (!saved) return show_faults(saved.error().diagnostics());
  print_line("saved " + to_utf8(path));
}

Result<void> Viewer::run() {
  ASSET_TRY(font_, Sprites::create(window_.backend(), label_font()));
  ASSET_TRY(stage_, load(job_));
  ASSET_CHECK(job_.log.verdict());
  ASSET_CHECK(check_overlay(options_.overlay.value_or("none"), *stage_));
  if (!options_.clip.empty()) {
    ASSET_TRY(part_, chosen_clip(options_.clip, *stage_));
  }
  open();
  print_line(concat("showing ", to_utf8(options_.stage.path), " with ", window_.backend_name(),
                    ": ", status()));

  std::int64_t ticked_us = clock_us();
  std::int64_t watched_us = ticked_us;
  for (bool changed = true; !closed_;) {
    if (std::exchange(changed, false) || !paused_) {
      render();
      window_.present();
    }
    std::this_thread::sleep_for(std::chrono::microseconds(ticked_us + tick_us - clock_us()));
    const bool was_paused = paused_;
    for (auto input = window_.next_input(); input && !closed_; input = window_.next_input()) {
      handle(*input);
      changed = true;
    }
    const std::int64_t now_us = clock_us();
    if (!paused_ && !was_paused) pass_time(std::min(now_us - ticked_us, max_tick_us));
    ticked_us = now_us;
    if (now_us - watched_us < watch_interval_us) continue;
    watched_us = now_us;
    if (!watch_.has_settled_change()) continue;
    reload();
    changed = true;
  }
  return {};
}

}  // namespace asset::view
