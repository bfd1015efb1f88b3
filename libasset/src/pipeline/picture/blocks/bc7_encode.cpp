// The search for BC7 blocks. A survey estimates the error of every mode and partition from the
// texels' moments, without fitting any. Only the few best candidates are fitted, and only while
// they promise a gain. Each step takes just the blocks that need it, so the vectors stay full.

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <memory>
#include <vector>

#include "pipeline/picture/blocks/bc7_format.hpp"
#include "pipeline/picture/blocks/bc7_kernels.hpp"
#include "pipeline/picture/blocks/block_encode.hpp"

namespace asset {
namespace bc7 {
namespace {

/// Enough to fill the vectors of rare modes, and few enough to stay in the cache.
constexpr std::size_t group_blocks = 2048;

class GroupSearch {
 public:
  GroupSearch(BlockAlpha alpha, const Plan& plan) : alpha_(alpha), plan_(plan) {}

  void run(Searches all) {
    survey(all, Survey::one_subset, alpha_, 0, plan_.candidates);
    for (Search* search : all) queue_trial(*search, search->candidates[0]);
    fit_queued(plan_.fit);

    // Alpha on a line of its own, with indices of 3 bits, makes no specks.
    select(all, [](const Search& search) { return search.error >= speck_penalty; });
    for (Search* search : selected_) queue_trial(*search, candidate_of(4, 0));
    fit_queued(plan_.fit.first(1));

    survey_where(all, Survey::two_subsets, [&](const Search& search) {
      return search.error - search.opaque_error > plan_.two_subsets_above;
    });
    survey_where(all, Survey::two_subsets_with_alpha, [&](const Search& search) {
      return search.opaque_error > 0 && search.error > plan_.alpha_subsets_above;
    });
    survey_where(all, Survey::three_subsets, [&](const Search& search) {
      return search.error - search.opaque_error > plan_.three_subsets_above;
    });
    fit_promising(all);
    fit_coarser_indices(all);

    select(all, [&](const Search& search) { return search.error > plan_.polish_above; });
    for (Search* search : selected_) {
      queue_trial(*search, candidate_of(search->best.mode, search->best.variant));
    }
    fit_queued(plan_.polish);
  }

 private:
  /// `from` may be `selected_` itself.
  template <class Predicate>
  void select(Searches from, Predicate wanted) {
    selected_.resize(from.size());
    std::size_t count = 0;
    for (Search* search : from) {
      selected_[count] = search;
      count += wanted(*search) ? 1 : 0;
    }
    selected_.resize(count);
  }

  template <class Predicate>
  void survey_where(Searches all, Survey kind, Predicate wanted) {
    select(all, wanted);
    survey(selected_, kind, alpha_, 1, plan_.candidates);
  }

  void fit_promising(Searches searches) {
    for (int rank = 1; rank < plan_.candidates; ++rank) {
      select(searches, [&](const Search& search) {
        const auto estimate = std::bit_cast<float>(search.candidates[rank] & estimate_mask);
        return search.error > estimate * plan_.optimism + plan_.min_gain;
      });
      searches = selected_;
      for (Search* search : searches) queue_trial(*search, search->candidates[rank]);
      fit_queued(plan_.fit);
    }
  }

  /// Moments cannot show that texels fall on four even steps, as those of pixel art often do. The
  /// modes with indices of 2 bits then lose nothing by them, and have finer endpoints.
  void fit_coarser_indices(Searches all) {
    select(all, [&](const Search& search) { return search.error > plan_.coarser_indices_above; });
    for (Search* search : selected_) {
      const Block& best = search->best;
      if (best.mode < 2) queue_trial(*search, candidate_of(best.mode + 2, best.variant));
      if (best.mode == 4) queue_trial(*search, candidate_of(5, modes[4].rotation(best.variant)));
    }
    fit_queued(plan_.fit);
  }

  void queue_trial(Search& search, Candidate trial) {
    search.trial = trial;
    queues_[layout_of(mode_of(trial), variant_of(trial))].push_back(&search);
  }

  void fit_queued(Rulers rulers) {
    for (std::vector<Search*>& queue : queues_) {
      if (!queue.empty()) fit_trials(queue, alpha_, rulers);
      queue.clear();
    }
  }

  BlockAlpha alpha_;
  Plan plan_;
  std::vector<Search*> selected_;
  std::array<std::vector<Search*>, layout_count> queues_;
};

void read_block(const Rgba* corner, std::size_t width, BlockAlpha alpha,
                std::array<Rgba, 16>& texels) {
  for (std::size_t y = 0; y < 4; ++y) std::memcpy(&texels[4 * y], corner + y * width, 16);
  if (alpha != BlockAlpha::straight) return;
  for (Rgba& texel : texels) {
    texel = std::bit_cast<Rgba>(texel.a == 0 ? 0 : std::bit_cast<std::uint32_t>(texel));
  }
}

bool is_flat(const std::array<Rgba, 16>& texels) {
  std::uint32_t differences = 0;
  for (const Rgba texel : texels) {
    differences |= std::bit_cast<std::uint32_t>(texel) ^ std::bit_cast<std::uint32_t>(texels[0]);
  }
  return differences == 0;
}

}  // namespace
}  // namespace bc7

void encode_bc7(std::span<const Rgba> pixels, Size size, BlockAlpha alpha, Effort effort,
                std::span<std::byte> blocks) {
  assert(size.width % 4 == 0 && size.height % 4 == 0 && std::ssize(pixels) == size.area());
  assert(blocks.size() == pixels.size());
  const auto write = [&](std::size_t place, const bc7::PackedBlock& block) {
    std::memcpy(&blocks[16 * place], block.data(), 16);
  };
  std::vector<bc7::Search> storage(std::min(bc7::group_blocks, pixels.size() / 16));
  std::vector<bc7::Search*> group;
  bc7::GroupSearch group_search(alpha, bc7::plan_for(effort));
  const auto finish_group = [&] {
    group_search.run(group);
    for (const bc7::Search* search : group) write(search->place, bc7::pack(search->best));
    group.clear();
  };

  const auto width = static_cast<std::size_t>(size.width);
  std::size_t place = 0;
  for (std::size_t strip = 0; strip < pixels.size(); strip += 4 * width) {
    for (std::size_t x = 0; x < width; x += 4, ++place) {
      bc7::Search& search = storage[group.size()];
      bc7::read_block(&pixels[strip + x], width, alpha, search.texels);
      if (bc7::is_flat(search.texels)) {
        write(place, bc7::pack_flat(search.texels[0]));
        continue;
      }
      search.place = place;
      search.error = std::numeric_limits<float>::max();
      group.push_back(&search);
      if (group.size() == storage.size()) finish_group();
    }
  }
  finish_group();
}

}  // namespace asset
