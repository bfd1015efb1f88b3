#include "pipeline/sprites/pack/place/previous_layout.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

#include "core/text.hpp"
#include "image/image_ops.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/picture/decode/page_image.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/pack/recipe/atlas_files.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

/// Compares pieces with what the previous pages held. Few are needed, so it reads them on demand.
class PreviousPixels {
 public:
  PreviousPixels(const Atlas& atlas, const fs::path& manifest)
      : atlas_(atlas), manifest_(manifest) {}

  // Measures the difference, since lossy pages are never exactly equal. Requires equal sizes.
  std::int64_t difference(const Frame& frame, Image now) {
    auto page = pages_.find(frame.page);
    if (page == pages_.end()) {
      const Page& stated = atlas_.pages()[frame.page];
      page = pages_.emplace(frame.page, read_page_file(stated, manifest_, {nullptr, false})).first;
    }
    if (!page->second) return 0;
    Image before = crop(*page->second, frame.rect);
    if (frame.rotated) before = turned_anticlockwise(before);
    if (!atlas_.files_premultiplied()) premultiply(before.pixels());
    premultiply(now.pixels());
    std::int64_t sum = 0;
    for (std::size_t i = 0; i < now.pixels().size(); ++i) {
      const Rgba a = now.pixels()[i];
      const Rgba b = before.pixels()[i];
      sum += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) + std::abs(a.a - b.a);
    }
    return sum;
  }

 private:
  const Atlas& atlas_;
  const fs::path& manifest_;
  std::map<std::uint32_t, Result<Image>> pages_;
};

}  // namespace

PreviousLayout read_previous_layout(const fs::path& manifest, std::span<const SourceSprite> sprites,
                                    const Pieces& pieces, JobLog& log) {
  if (!is_there(manifest)) return {};
  const Result<Atlas> atlas = read_previous_atlas(manifest);
  if (!atlas) {
    const Diagnostic fault = atlas.error().diagnostics().front();
    log.warning(codes::layout_not_kept, {to_utf8(manifest), fault.place.line},
                "all sprites are placed anew, since this cannot be read: " + fault.cause);
    return {};
  }

  using Spot = std::tuple<std::uint32_t, std::int32_t, std::int32_t>;  // Page, y and x.
  std::map<std::pair<Spot, std::uint32_t>, const Frame*> claimed;
  std::map<Spot, int> pieces_at;
  std::vector<int> spots_of(pieces.all.size());
  for (std::size_t id = 0; id < sprites.size(); ++id) {
    const std::span<const Frame> frames = atlas->frames();
    const auto found = position_of_name(frames, sprites[id].frame.name);
    if (found == frames.end() || found->name != sprites[id].frame.name) continue;
    const Frame& frame = *found;
    if (!frame.pieces.empty()) continue;
    const Spot spot{frame.page, frame.rect.y, frame.rect.x};
    if (!claimed.try_emplace({spot, pieces.of_frame[id]}, &frame).second) continue;
    ++pieces_at[spot];
    ++spots_of[pieces.of_frame[id]];
  }

  // Merged frames may now differ, and separate ones may now be equal. Then the pixels decide.
  PreviousPixels pixels(*atlas, manifest);
  std::multimap<std::int64_t, PreviousLayout::Claim> by_change;
  for (const auto& [key, frame] : claimed) {
    const auto& [spot, piece] = key;
    const Image& now = pieces.all[piece].pixels;
    std::int64_t change = 0;
    if (now.size() != frame->trimmed_rect().size()) {
      change = INT64_MAX;
    } else if (pieces_at[spot] > 1 || spots_of[piece] > 1) {
      change = pixels.difference(*frame, now);
    }
    by_change.insert({change, {piece, frame->page, frame->rect.origin(), frame->rotated}});
  }
  PreviousLayout layout;
  for (const Page& page : atlas->pages()) layout.pages.push_back(page.size);
  for (const auto& [change, claim] : by_change) layout.claims.push_back(claim);
  return layout;
}

}  // namespace asset
