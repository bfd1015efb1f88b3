#include "pipeline/sprites/pack/cut/repeats.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <tuple>

namespace asset {
namespace {

/// A patch of 4 x 2 texels. Patches are sampled by their content, so equal art has the same ones.
struct Patch {
  std::uint32_t hash = 0;
  std::uint32_t sprite = 0;
  Point at;
};

// Only patches of every fourth row are indexed; those of all rows are looked up.
constexpr std::int32_t indexed_row_step = 4;

std::uint32_t hash_of_patch(const Rgba* upper, const Rgba* lower) {
  std::uint64_t words[4];
  std::memcpy(words, upper, 16);
  std::memcpy(words + 2, lower, 16);
  std::uint64_t hash = 0;
  for (const std::uint64_t word : words) hash = (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15;
  return static_cast<std::uint32_t>(hash >> 32);
}

// A large sprite keeps a subset of the patches that a small one would.
std::vector<Patch> sample_patches(const CutSource& source, std::uint32_t sprite) {
  const Image& image = source.layers.front();
  const auto one_in =
      static_cast<std::uint32_t>(std::clamp<std::int64_t>(image.size().area() / 256, 16, 1024));
  const std::uint32_t threshold = UINT32_MAX / one_in;
  const std::int32_t starts = image.width() - 3;
  std::vector<Patch> patches;
  if (starts <= 0) return patches;
  std::vector<std::uint8_t> chosen(starts);
  std::uint8_t* const flags = chosen.data();
  for (std::int32_t y = 0; y + 1 < image.height(); ++y) {
    const Rgba* upper = image.row(y).data();
    const Rgba* lower = upper + image.width();
    // Compilers turn this loop into vector code. Flat art gives 0, which is never chosen.
    for (std::int32_t x = 0; x < starts; ++x) {
      const std::uint32_t change =
          word_at(upper + x) + 2 * word_at(lower + x + 1) - 3 * word_at(upper + x + 3);
      flags[x] = (change ^ change >> 15) * 0x9E3779B1U - 1 < threshold ? 1 : 0;
    }
    // Keeping them apart bounds their number in a regular pattern.
    for (std::int32_t x = 0; x < starts; x += static_cast<std::int32_t>(one_in / 4)) {
      const void* found = std::memchr(flags + x, 1, starts - x);
      if (found == nullptr) break;
      x = static_cast<std::int32_t>(static_cast<const std::uint8_t*>(found) - flags);
      patches.push_back({hash_of_patch(upper + x, lower + x), sprite, {x, y}});
    }
  }
  return patches;
}

/// Patches in buckets by hash. Each bucket is in the order of the sprites.
class PatchIndex {
 public:
  explicit PatchIndex(std::span<const std::vector<Patch>> by_sprite) {
    const auto for_each_indexed = [&](auto visit) {
      for (const std::vector<Patch>& patches : by_sprite) {
        for (const Patch& patch : patches) {
          if (patch.at.y % indexed_row_step == 0) visit(patch);
        }
      }
    };
    std::size_t count = 0;
    for_each_indexed([&](const Patch&) { ++count; });
    bucket_count_ = count + 1;
    starts_.resize(bucket_count_ + 2);
    patches_.resize(count);
    for_each_indexed([&](const Patch& patch) { ++starts_[bucket_of(patch) + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for_each_indexed(
        [&](const Patch& patch) { patches_[starts_[bucket_of(patch) + 1]++] = patch; });
  }

  /// The patches of earlier sprites in the bucket of `patch`.
  [[nodiscard]] std::span<const Patch> before(const Patch& patch) const {
    const Patch* first = patches_.data() + starts_[bucket_of(patch)];
    const Patch* last = patches_.data() + starts_[bucket_of(patch) + 1];
    return {first, std::ranges::lower_bound(first, last, patch.sprite, {}, &Patch::sprite)};
  }

 private:
  [[nodiscard]] std::size_t bucket_of(const Patch& patch) const {
    return static_cast<std::size_t>(patch.hash * std::uint64_t{bucket_count_} >> 32);
  }

  std::size_t bucket_count_;
  std::vector<std::uint32_t> starts_;
  std::vector<Patch> patches_;
};

// Each patch votes for the first sprite that has it, which stores it, and for the latest ones.
std::vector<Lender> elect_lenders(std::span<const Patch> patches, const PatchIndex& index,
                                  std::int32_t block_side) {
  constexpr std::size_t latest_holders = 3, max_lenders = 4;
  using Vote = std::tuple<std::uint32_t, std::int32_t, std::int32_t>;
  std::vector<Vote> votes;
  for (const Patch& patch : patches) {
    const auto vote = [&](const Patch& other) {
      const Point shift{other.at.x - patch.at.x, other.at.y - patch.at.y};
      if (other.hash == patch.hash && shift.x % block_side == 0 && shift.y % block_side == 0)
        votes.emplace_back(other.sprite, shift.x, shift.y);
    };
    const std::span<const Patch> holders = index.before(patch);
    if (holders.size() > latest_holders) vote(holders.front());
    std::ranges::for_each(holders.last(std::min(holders.size(), latest_holders)), vote);
  }
  std::sort(votes.begin(), votes.end());
  std::vector<std::pair<std::ptrdiff_t, Vote>> tally;
  for (auto first = votes.begin(); first != votes.end();) {
    const auto last = std::find_if(first, votes.end(), [&](auto& vote) { return vote != *first; });
    if (last - first >= 2) tally.emplace_back(first - last, *first);
    first = last;
  }
  std::sort(tally.begin(), tally.end());
  tally.resize(std::min(tally.size(), max_lenders));
  std::vector<Lender> lenders;
  lenders.reserve(tally.size());
  for (const auto& [count, vote] : tally)
    lenders.push_back({std::get<0>(vote), {std::get<1>(vote), std::get<2>(vote)}});
  return lenders;
}

}  // namespace

std::vector<std::vector<Lender>> find_lenders(std::span<const CutSource> sprites,
                                              std::int32_t block_side, const Workers& workers) {
  std::vector<std::vector<Patch>> patches(sprites.size());
  workers.for_each(sprites.size(), [&](std::size_t i) {
    if (sprites[i].may_lend) patches[i] = sample_patches(sprites[i], static_cast<std::uint32_t>(i));
  });
  const PatchIndex index(patches);
  std::vector<std::vector<Lender>> lenders(sprites.size());
  workers.for_each(sprites.size(), [&](std::size_t i) {
    if (sprites[i].may_be_cut()) lenders[i] = elect_lenders(patches[i], index, block_side);
  });
  return lenders;
}

BitMask find_differences(const CutSource& borrower, const CutSource& lender, Point shift,
                         const Rect& area) {
  BitMask differences(area.size());
  const std::int32_t width = area.width;
  std::vector<std::uint8_t> row(width);
  std::uint8_t* const flags = row.data();
  for (std::size_t layer = 0; layer < borrower.layers.size(); ++layer) {
    for (std::int32_t y = area.y; y < area.bottom(); ++y) {
      const Rgba* own = borrower.layers[layer].row(y).data() + area.x;
      const Rgba* lent = lender.layers[layer].row(y + shift.y).data() + area.x + shift.x;
      for (std::int32_t x = 0; x < width; ++x)
        flags[x] = word_at(own + x) != word_at(lent + x) ? 1 : 0;
      differences.set_flags(0, y - area.y, row);
    }
  }
  return differences;
}

}  // namespace asset
