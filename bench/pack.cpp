#include <png.h>

#include "bench/race.hpp"
#include "bench/rows.hpp"
#include "bench/staged_art.hpp"
#include "core/try.hpp"
#include "image/png.hpp"

namespace asset::bench {

namespace fs = std::filesystem;

namespace {

Result<Image> read_with_libpng(const fs::path& path) {
  ASSET_TRY(const Bytes bytes, DiskFileReader().read(path));
  return decode_png_with_libpng(bytes);
}

Result<void> write_with_libpng(const Image& image, const fs::path& path) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width()),
                .height = static_cast<png_uint_32>(image.height()),
                .format = PNG_FORMAT_RGBA};
  if (png_image_write_to_file(&png, path.string().c_str(), 0, image.pixels().data(), 0, nullptr))
    return {};
  return wrong_result(concat("libpng says: ", png.message));
}

Result<cli::Outcome> run_pack(const cli::Arguments& arguments, Job& job) {
  const Scratch scratch;
  const fs::path art = scratch.path / "art";
  ASSET_TRY(const std::vector<fs::path> files, stage_art(arguments, art, job));

  const fs::path first = scratch.path / "first/all.atlas.json";
  ASSET_CHECK(pack_folder(art, first, job));
  ASSET_TRY(const LoadedAtlas loaded, load_atlas(first));
  if (loaded.atlas.frames().size() != files.size()) return wrong_result("sprites were lost");
  std::vector<Image> pages;
  std::uintmax_t our_bytes = 0;
  for (const Page& page : loaded.atlas.pages()) {
    ASSET_TRY(pages.emplace_back(), read_with_libpng(first.parent_path() / page.image));
    our_bytes += fs::file_size(first.parent_path() / page.image);
  }

  int serial = 0;  // A new folder each time, since unchanged outputs are not written.
  const auto ours = [&] {
    return pack_folder(art, scratch.path / concat(serial++, "/all.atlas.json"), job);
  };
  const auto peer_page = [&](std::size_t i) { return scratch.path / concat("peer-", i, ".png"); };
  const auto peer = [&]() -> Result<void> {
    for (const fs::path& file : files) ASSET_CHECK(read_with_libpng(file));
    for (std::size_t i = 0; i < pages.size(); ++i)
      ASSET_CHECK(write_with_libpng(pages[i], peer_page(i)));
    return {};
  };
  ASSET_TRY(const Times times, race(arguments, ours, peer));

  std::uintmax_t peer_bytes = 0;
  for (std::size_t i = 0; i < pages.size(); ++i) {
    ASSET_TRY(const Image written, read_with_libpng(peer_page(i)));
    if (written != pages[i]) return wrong_result("libpng's page differs from ours");
    peer_bytes += fs::file_size(peer_page(i));
  }
  cli::Outcome outcome = outcome_of(times, "libpng only reading and writing");
  outcome.json.add("ourBytes", our_bytes).add("peerBytes", peer_bytes);
  return outcome;
}

}  // namespace

cli::Command pack_row() {
  return row("pack", "A folder of PNGs to a finished atlas, against libpng's reading and writing",
             "A folder of PNGs", run_pack);
}

}  // namespace asset::bench
