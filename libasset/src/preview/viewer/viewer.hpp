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
  std::string clip{};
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
  /// A key that the stage took.
  struct StageKey {
    std::int64_t time_us;
    std::string key;
    bool down;
    std::optional<Direction> aim;
  };
  /// Each reload is a job of its own, so that a fault that the user then fixes does not fail the
  /// run. It lives as long as its stage, since an area reads its pages when they come into view.
  struct Reload {
    explicit Reload(const Job& run)
        : job(faults, progress, {run.workers.threads(), run.log.strict()}) {}

    DiagnosticList faults;
    Progress progress;
    Job job;
  };

  [[nodiscard]] Result<std::unique_ptr<Stage>> load(Job& job);
  void reload();
  void catch_up(Stage& fresh) const;
  void open();

  void handle(const Input& input);
  void handle_key(const std::string& key);
  void handle_view_key(const std::string& key);
  bool send_to_stage(const std::string& key, bool down);
  void step_through_parts(int step);
  void fit_zoom(Size window);
  void zoom_about(int steps, Vec2 from_middle);
  void pass_time(std::int64_t elapsed_us);

  [[nodiscard]] std::string status() const;
  void render(std::string_view notice = {});
  void save_screenshot();
  void print_line(std::string_view line) const;
  void show_faults(std::span<const Diagnostic> faults);

  Window& window_;
  const ViewerOptions& options_;
  Job& job_;
  FileWatch watch_;  // Of every file that any load has asked for.
  std::unique_ptr<Reload> reload_;
  std::unique_ptr<Stage> stage_;
  std::optional<Sprites> font_;
  DrawContext context_;

  Vec2 pan_;  // From the stage's own camera, which may move.
  float zoom_ = 1;
  float first_zoom_ = 1;
  std::string overlay_;
  std::string part_;  // The one that is shown alone.
  std::optional<Direction> aim_;
  std::set<std::string> held_keys_;  // Those of the stage.
  std::vector<StageKey> keys_since_start_;
  std::string faults_;
  bool paused_ = false;
  bool shows_help_ = true;
  bool closed_ = false;
};

}  // namespace asset::view
