#include "pipeline/sprites/pack/place/likeness.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace asset {
namespace {

// One feature in 16 of every fourth row, chosen by hash so that two pieces keep the same ones.
std::vector<std::uint32_t> sample_features(const Image& image) {
  std::vector<std::uint32_t> features;
  for (int y = 0; y < image.height(); y += 4) {
    const Rgba* row = image.row(y).data();
    for (int x = 0; x + 4 <= image.width(); ++x) {
      std::uint64_t halves[2];
      std::memcpy(halves, row + x, sizeof halves);
      const std::uint64_t hash =
          (halves[0] + y) * 0x9E3779B97F4A7C15 + halves[1] * 0xC2B2AE3D27D4EB4F;
      if (hash >> 60 == 0 && halves[0] != halves[1])
        features.push_back(static_cast<std::uint32_t>(hash >> 28) | 1);
    }
  }
  return features;
}

// Open addressing, since there can be millions. 0 marks a free slot.
class FeatureTable {
 public:
  struct Slot {
    std::uint32_t feature = 0;
    std::uint32_t last_piece = 0;
    std::uint32_t number = UINT32_MAX;  ///< Assigned when a second piece has the feature.
  };

  explicit FeatureTable(std::size_t max_features) : slots_(max_features + max_features / 2 + 1) {}

  Slot& operator[](std::uint32_t feature) {
    std::size_t at = feature * static_cast<std::uint64_t>(slots_.size()) >> 32;
    while (slots_[at].feature != 0 && slots_[at].feature != feature)
      at = at + 1 == slots_.size() ? 0 : at + 1;
    return slots_[at];
  }

 private:
  std::vector<Slot> slots_;
};

}  // namespace

Likeness::Likeness(std::span<const Piece> pieces, const Workers& workers) : starts_{0} {
  std::vector<std::vector<std::uint32_t>> sampled(pieces.size());
  workers.for_each(pieces.size(),
                   [&](std::size_t i) { sampled[i] = sample_features(pieces[i].pixels); });
  for (const auto& features : sampled) sampled_ += features.size();

  FeatureTable table(sampled_);
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    std::erase_if(sampled[piece], [&](std::uint32_t feature) {
      FeatureTable::Slot& slot = table[feature];
      const bool is_known = slot.feature != 0;
      if (is_known && slot.last_piece == piece) return true;
      if (is_known && slot.number == UINT32_MAX) slot.number = distinct_shared_++;
      slot.feature = feature;
      slot.last_piece = piece;
      return false;
    });
  }
  for (const auto& features : sampled) {
    for (const std::uint32_t feature : features) {
      if (const std::uint32_t number = table[feature].number; number != UINT32_MAX)
        shared_.push_back(number);
    }
    starts_.push_back(shared_.size());
  }
}

void Likeness::chain(std::span<std::uint32_t> pieces) const {
  // Looking at only this many other holders of each feature keeps the work linear.
  constexpr std::ptrdiff_t max_neighbours = 24;
  if (pieces.size() < 3) return;
  using Holder = std::pair<std::uint32_t, std::uint32_t>;  // A feature, and a position in `pieces`.
  std::vector<Holder> holders;
  for (std::uint32_t at = 0; at < pieces.size(); ++at) {
    for (const std::uint32_t feature : shared_by(pieces[at])) holders.emplace_back(feature, at);
  }
  std::sort(holders.begin(), holders.end());

  std::vector<std::uint32_t> chained;
  std::vector<bool> taken(pieces.size());
  std::vector<std::uint32_t> votes(pieces.size());
  std::vector<std::uint32_t> voted;
  for (std::uint32_t current = 0, first_free = 0; current < pieces.size();) {
    taken[current] = true;
    chained.push_back(pieces[current]);
    for (const std::uint32_t feature : shared_by(pieces[current])) {
      const auto own = std::lower_bound(holders.begin(), holders.end(), Holder{feature, current});
      const auto vote = [&](const Holder& other) {
        if (!taken[other.second] && votes[other.second]++ == 0) voted.push_back(other.second);
      };
      for (auto at = own; at != holders.end() && at->first == feature && at - own < max_neighbours;
           ++at)
        vote(*at);
      for (auto at = own;
           at != holders.begin() && at[-1].first == feature && own - at < max_neighbours; --at)
        vote(at[-1]);
    }
    while (first_free < pieces.size() && taken[first_free]) ++first_free;
    current = first_free;
    for (const std::uint32_t other : voted) {
      if (votes[other] > votes[current] || (votes[other] == votes[current] && other < current))
        current = other;
    }
    for (const std::uint32_t other : voted) votes[other] = 0;
    voted.clear();
  }
  std::copy(chained.begin(), chained.end(), pieces.begin());
}

double Likeness::repeated_share(std::vector<OnRow> page) const {
  if (shared_.empty()) return 0;
  std::sort(page.begin(), page.end(), [](OnRow a, OnRow b) { return a.top < b.top; });
  std::vector<std::int32_t> last_top(distinct_shared_, -1);
  std::size_t repeated = 0;
  for (const OnRow placed : page) {
    for (const std::uint32_t feature : shared_by(placed.piece)) {
      repeated += last_top[feature] == placed.top ? 1 : 0;
      last_top[feature] = placed.top;
    }
  }
  return static_cast<double>(repeated) / static_cast<double>(sampled_);
}

}  // namespace asset
