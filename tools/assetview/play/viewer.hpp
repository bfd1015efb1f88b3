#pragma once

#include <set>

#include "cli/tool.hpp"
#include "pipeline/base/job/file_watch.hpp"
#include "preview/viewer/hud.hpp"
#include "preview/viewer/window.hpp"

namespace asset::view {

/// What the flags of `play` say of the first view.
struct ViewerStart {
  std::optional<Size> size;
  std::optional<float> zoom;
  std::optional<std::int64_t> paused_at_us;
};

/// Shows the operand `FILE` in a window, and does what the keys say.
class Viewer {
 public:
  Viewer(Window& window, const cli::Arguments& arguments, Job& job)
      : window_(window), arguments_(arguments), job_(job) {}
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;
  ~Viewer() { job_.inputs.report_to(nullptr); }

  /// Returns when the window is closed. Fails only if there is nothing to show at first.
  [[nodiscard]] Result<void> run(const ViewerStart& start);

 private:
  [[nodiscard]] Result<std::unique_ptr<Stage>> load(LogSink& warnings);
  void reload();
  void open(const ViewerStart& start);

  void take(const Input& input);
  void take_key(const std::string& key);
  void take_view_key(const std::string& key);
  void zoom_about(int steps, Vec2 from_middle);
  void pass_time(std::int64_t elapsed_us);

  [[nodiscard]] std::string status() const;
  void render();
  void save_screenshot();
  void say(std::string_view line) const;
  void show_faults(std::span<const Diagnostic> faults);

  Window& window_;
  const cli::Arguments& arguments_;
  Job& job_;
  std::unique_ptr<FileWatch> watch_;
  std::unique_ptr<Stage> stage_;
  SharedArt font_;
  DrawContext context_;

  Vec2 pan_;  // From the stage's own camera, which may move.
  float zoom_ = 1;
  float first_zoom_ = 1;
  std::string overlay_;
  std::optional<Direction> aim_;
  std::set<std::string> held_keys_;  // Those of the stage.
  std::string faults_;
  bool paused_ = false;
  bool shows_help_ = true;
  bool closed_ = false;
};

}  // namespace asset::view
