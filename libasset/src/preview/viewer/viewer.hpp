#pragma once

#include <set>

#include "pipeline/base/job/file_watch.hpp"
#include "pipeline/base/job/job.hpp"
#include "preview/viewer/hud.hpp"
#include "preview/viewer/open_stage.hpp"
#include "preview/viewer/window.hpp"

namespace asset::view {

struct ViewerOptions {
  StageFiles stage;
  LoadOptions load;
  std::filesystem::path screenshots;  ///< A folder.
  bool quiet = false;

  // The first view.
  std::optional<Size> size{};
  std::optional<float> zoom{};
  std::optional<std::int64_t> paused_at_us{};
  std::optional<std::string> overlay{};
};

/// Shows a stage in a window, and handles the keys and the mouse.
class Viewer {
 public:
  Viewer(Window& window, const ViewerOptions& options, Job& job)
      : window_(window), options_(options), job_(job) {}
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;
  ~Viewer() { job_.inputs.report_to(nullptr); }

  /// Returns when the window is closed. Fails only if the first load does.
  [[nodiscard]] Result<void> run();

 private:
  [[nodiscard]] Result<std::unique_ptr<Stage>> load(LogSink& warnings);
  void reload();
  void open();

  void handle(const Input& input);
  void handle_key(const std::string& key);
  void handle_view_key(const std::string& key);
  void zoom_about(int steps, Vec2 from_middle);
  void pass_time(std::int64_t elapsed_us);

  [[nodiscard]] std::string status() const;
  void render();
  void save_screenshot();
  void print_line(std::string_view line) const;
  void show_faults(std::span<const Diagnostic> faults);

  Window& window_;
  const ViewerOptions& options_;
  Job& job_;
  std::unique_ptr<FileWatch> watch_;
  std::unique_ptr<Stage> stage_;
  std::optional<Sprites> font_;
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
