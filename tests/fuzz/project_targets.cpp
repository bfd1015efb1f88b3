// Other packers' files. A project must give recipes that are JSON, which `recipe` goes on from.

#include "core/json.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "fuzz/targets.hpp"
#include "pipeline/sprites/import/nine_patch.hpp"
#include "pipeline/sprites/pack/project/readers.hpp"

namespace asset::fuzz {
namespace {

Result<void> check_recipes(const Result<ProjectAtlases>& atlases, Trial& trial) {
  ASSET_CHECK(atlases);
  ASSET_CHECK(trial.job().log.verdict());
  expect(!atlases->empty() && distinct_names(*atlases).size() == atlases->size(),
         "a project gives atlases with names");
  for (const ProjectAtlas& atlas : *atlases) {
    expect_ok(parse_json(bytes_of(atlas.recipe), "recipe", JsonSyntax::strict));
    trial.note(bytes_of(atlas.recipe));
  }
  return {};
}

}  // namespace

Result<void> try_tps(Trial& trial) {
  return check_recipes(read_tps(trial.path(), {trial.path("")}, trial.job()), trial);
}

Result<void> try_pack_json(Trial& trial) {
  return check_recipes(read_pack_json(trial.path("pack.json"), {trial.path("")}, trial.job()),
                       trial);
}

Result<void> try_tpproj(Trial& trial) {
  return check_recipes(read_tpproj(trial.path(), {trial.path("")}, trial.job()), trial);
}

// The first byte is the width, and each other byte a pixel.
Result<void> try_nine_patch(Trial& trial) {
  constexpr Rgba colors[] = {{}, {0, 0, 0, 255}, {255, 255, 255, 255}, {0, 0, 0, 128}};
  const std::span<const std::byte> bytes = trial.bytes();
  const std::int32_t width = bytes.empty() ? 1 : 1 + std::to_integer<int>(bytes[0]) % 16;
  if (std::ssize(bytes) <= width) return {};
  Image image({width, static_cast<std::int32_t>(bytes.size() - 1) / width});
  std::size_t next = 1;
  for (Rgba& pixel : image.pixels()) pixel = colors[std::to_integer<int>(bytes[next++]) % 4];
  ASSET_TRY(const auto patch, sprite_import::cut_nine_patch(image, trial));
  const Insets sides = patch.frame.nine_slice.value_or(Insets{});
  expect(sides.left + sides.right < patch.frame.size.width &&
             sides.top + sides.bottom < patch.frame.size.height,
         "a nine-patch has a centre");
  return {};
}

}  // namespace asset::fuzz
