#include "assetview/stage_flags.hpp"

#include "assetview/options.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "preview/scene/scene.hpp"

namespace asset::view {

Result<std::int64_t> read_stage_time_us(const cli::Arguments& arguments) {
  ASSET_TRY(const std::int64_t time_us, read_time_us(arguments));
  if (time_us <= max_scene_time_us) return time_us;
  return for_flag("--time", unexpected_value("at most an hour", arguments.text("--time")));
}

std::filesystem::path scene_folder(const cli::Arguments& arguments,
                                   const std::filesystem::path& scene) {
  return arguments.has("--assets") ? arguments.path("--assets") : scene.parent_path();
}

Result<void> check_overlay(const cli::Arguments& arguments, const Stage& stage) {
  std::vector<std::string_view> names = stage.overlays();
  names.emplace_back("none");
  const auto chosen = arguments.choice("--overlay", names, 0);
  if (!chosen) return chosen.error();
  return {};
}

}  // namespace asset::view
