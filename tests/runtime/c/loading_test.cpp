#include <stdexcept>

#include "runtime/c/session.hpp"
#include "support/allocations.hpp"

namespace asset::test {
namespace {

constexpr std::string_view tiny_manifest = R"({"format": "libasset.atlas", "version": 1,
    "pages": [{"image": "a.png", "width": 3, "height": 2, "crc32": 7}],
    "frames": {"f": {"page": 0, "rect": [0, 0, 1, 1], "offset": [0, 0], "size": [1, 1]}},
    "clips": {"c": {"frames": [{"frame": "f", "durationMs": 100}]}}})";

/// Serves the working folder as `archive/`, in two parts a file.
bool read_from_archive(void* /*user*/, const char* path, asset_file* file) {
  const std::string_view name = path;
  if (!name.starts_with("archive/")) return false;
  const Result<Bytes> bytes = DiskFileReader().read(name.substr(8));
  return bytes && asset_file_append(file, bytes->data(), 9) &&
         asset_file_append(file, bytes->data() + 9, bytes->size() - 9);
}

/// Takes the pages itself, and allocates nothing while it does.
struct PageOwner {
  std::uint32_t made = 0;
  std::int32_t alive = 0;

  Owned<asset_loader> loader() {
    const asset_callbacks callbacks{
        this, nullptr,
        [](void* user, const std::uint8_t*, std::int32_t, std::int32_t) { return add(user); },
        [](void* user, std::uint32_t) { --static_cast<PageOwner*>(user)->alive; }};
    return own(asset_loader_create_without_decoder(
                   &callbacks, [](void* user, const asset_page*) { return add(user); }),
               asset_loader_free);
  }
  static std::uint32_t add(void* user) {
    ++static_cast<PageOwner*>(user)->alive;
    return ++static_cast<PageOwner*>(user)->made;
  }
};

void add_tiny_manifest(const Owned<asset_loader>& loader, const char* path) {
  REQUIRE(asset_loader_add_file(loader.get(), path, tiny_manifest.data(), tiny_manifest.size()));
}

TEST_CASE("the game's reader is the only source of files") {
  const asset_callbacks callbacks{.read = read_from_archive};
  const auto loader = own(asset_loader_create(&callbacks), asset_loader_free);
  own(asset_level_load(loader.get(), "archive/land.map.json", nullptr), asset_level_free);
  const auto art =
      own(asset_sprites_load(loader.get(), "archive/hero.atlas.json"), asset_sprites_free);
  REQUIRE(asset_sprites_count(art.get(), ASSET_MACHINES) == 1);
  own(asset_character_create(art.get(), asset_sprites_name(art.get(), ASSET_MACHINES, 0), 0),
      asset_character_free);
  CHECK(asset_sprites_load(loader.get(), "hero.atlas.json") == nullptr);
  CHECK(mentions(asset_error(), "hero.atlas.json: error F101"));
}

TEST_CASE("a game may give bytes, and load the pages itself") {
  std::string asked;
  const asset_callbacks callbacks{&asked};
  const auto describe = [](void* user, const asset_page* page) -> std::uint32_t {
    const asset_page_file& file = page->files[page->file_count - 1];
    *static_cast<std::string*>(user) =
        concat(file.path, ' ', file.format, ' ', file.crc32, ' ', Size{page->width, page->height});
    return page->premultiplied ? 0 : 42;
  };
  const auto loader =
      own(asset_loader_create_without_decoder(&callbacks, describe), asset_loader_free);
  add_tiny_manifest(loader, "./art/a.json");
  const auto art = own(asset_sprites_load(loader.get(), "art/a.json"), asset_sprites_free);
  CHECK(asked == "art/a.png png 7 3 x 2");
  asset_piece piece;
  CHECK((asset_sprites_piece(art.get(), 0, 0, &piece) && piece.texture == 42));
  CHECK(asset_loader_clear_files(loader.get()));
  CHECK_FALSE(asset_sprites_reload(art.get()));
  CHECK(asset_sprites_count(art.get(), ASSET_FRAMES) == 1);
}

TEST_CASE("a callback that fails or throws fails the load") {
  const auto error_with = [](const asset_callbacks& callbacks) {
    const auto loader = own(asset_loader_create(&callbacks), asset_loader_free);
    CHECK(asset_sprites_load(loader.get(), "hero.atlas.json") == nullptr);
    return std::string(asset_error());
  };
  CHECK(mentions(error_with({.create_texture = [](auto...) { return 0U; }}),
                 "C102: create_texture returned 0"));
  CHECK(mentions(error_with({.read = [](auto...) -> bool { throw std::runtime_error("no disc"); }}),
                 "C102: no disc"));
  const auto ignores_failure = [](void*, const char*, asset_file* file) {
    asset_file_append(file, "{", 1);
    return !asset_file_append(file, "}", SIZE_MAX);
  };
  CHECK(mentions(error_with({.read = ignores_failure}), "hero.atlas.json: error F105"));
}

TEST_CASE("a long error is cut between characters") {
  const auto loader = own(asset_loader_create(nullptr), asset_loader_free);
  std::string path;
  for (int i = 0; i < 3000; ++i) path += "é";
  CHECK(asset_sprites_load(loader.get(), path.c_str()) == nullptr);
  CHECK(asset_error() == path.substr(0, 4094));
}

TEST_CASE("handles may be freed in any order, and the last user frees a texture") {
  Session game;
  const auto tiles = [&] {
    return own(asset_sprites_load(game.loader.get(), "land.atlas.json"), asset_sprites_free);
  };
  const std::size_t before = game.painter.textures.size();
  auto second =
      own(asset_level_load(game.loader.get(), "land.map.json", tiles().get()), asset_level_free);
  CHECK(game.painter.textures.size() == before + 1);
  game.loader.reset();
  second.reset();
  game.level.reset();
  game.light.reset();
  game.font.reset();
  CHECK(game.painter.textures.size() == 1);

  // The hero changes to the new page, and the crowd keeps the old.
  REQUIRE(asset_sprites_reload(game.art.get()));
  game.art.reset();
  asset_character_advance(game.hero.get(), 0);
  CHECK(game.painter.textures.size() == 2);
  game.crowd.reset();
  CHECK(game.painter.textures.size() == 1);
  game.hero.reset();
  CHECK(game.painter.textures.empty());
}

/// Lets each allocation of `call` fail in turn, and returns its result once none does.
template <class Call>
auto despite_lack_of_memory(const char* name, Call call) {
  INFO(name);
  for (std::size_t successes = 0;; successes += 1 + successes / 100) {
    const bool can_fail = fail_allocation_after(successes);
    const auto result = call();
    if (!end_failing_allocation() || !can_fail) {
      REQUIRE(result);
      return result;
    }
    if (result || !mentions(asset_error(), "S103")) FAIL(successes << ": " << asset_error());
  }
}
#define STARVED(call) despite_lack_of_memory(#call, [&] { return call; })

TEST_CASE("a lack of memory at any point is an error, and loses no texture") {
#ifdef __MINGW32__
  WARN("skipped: when MinGW's std::filesystem cannot append to a path, it drops that part");
  return;
#endif
  PageOwner pages;
  {
    const auto owner = pages.loader();
    asset_loader* loader = owner.get();
    asset_loader_free(STARVED(asset_loader_create(nullptr)));
    STARVED(asset_loader_add_file(loader, "a/long/path/of/a/file", "x", 1));
    const auto art =
        own(STARVED(asset_sprites_load(loader, "hero.atlas.json")), asset_sprites_free);
    const auto font = own(STARVED(asset_sprites_label_font(loader)), asset_sprites_free);
    const auto light = own(STARVED(asset_light_create(loader, 1)), asset_light_free);
    const auto level =
        own(STARVED(asset_level_load(loader, "land.map.json", nullptr)), asset_level_free);
    const auto crowd = own(STARVED(asset_crowd_create(art.get())), asset_crowd_free);
    const auto frame = own(STARVED(asset_frame_create()), asset_frame_free);
    const auto owned_hero =
        own(STARVED(asset_character_create(art.get(), nullptr, 0)), asset_character_free);
    asset_character* hero = owned_hero.get();
    const std::string saved = STARVED(asset_character_save(hero));
    STARVED(asset_character_restore(hero, saved.c_str()));
    STARVED(asset_crowd_add(crowd.get(), 0, 0) == 0);
    asset_character_send(hero, "walk", ASSET_EAST);
    STARVED(asset_character_advance(hero, 60) > 32);

    const asset_camera camera{320, 200, {0, 200}, 1};
    asset_draw_list list;
    STARVED(asset_draw_level(frame.get(), level.get(), &camera, &hero, 1));
    STARVED(asset_draw_text(frame.get(), font.get(), "Hello", nullptr, 0, 0, 0));
    asset_frame_finish(frame.get(), &list);  // The failed calls may have left a push open.
    STARVED(asset_draw_level(frame.get(), level.get(), &camera, &hero, 1));
    STARVED(asset_frame_finish(frame.get(), &list));
    CHECK(pages.alive == 4);

    const auto sparse = own(asset_level_load(loader, "far.map.json", nullptr), asset_level_free);
    std::int32_t height = 0;
    STARVED(asset_level_set_height(sparse.get(), 500, 500, 3));
    STARVED(asset_level_set_cell(sparse.get(), 0, 500, 500, 1));
    CHECK((asset_level_height(sparse.get(), 500.5F, 500.5F, 0, &height) && height == 3));
  }
  CHECK(pages.alive == 0);
}

}  // namespace
}  // namespace asset::test
