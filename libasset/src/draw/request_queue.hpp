#pragma once

#include <asset/draw/draw_list.hpp>
#include <cstdint>
#include <vector>

#include "draw/radix_sort.hpp"

namespace asset {

/// Takes requests in any order, and gives them back sorted and batched.
class RequestQueue {
 public:
  /// The number of the block that equals `state`. The default state is always 0.
  [[nodiscard]] std::uint32_t share(const DrawState& state);

  void add(const Quad& quad, const Texture& texture, std::uint32_t state, std::int64_t z) {
    requests_.push_back({quad, texture, state});
    depths_.push_back(z);
  }

  /// Replaces the list with the requests added since the last call.
  void build_list();
  [[nodiscard]] DrawList list() const noexcept { return {batches_}; }

 private:
  struct Request {
    Quad quad;
    Texture texture;
    std::uint32_t state;
  };

  std::vector<Request> requests_;
  std::vector<std::int64_t> depths_;
  std::vector<DrawState> states_{DrawState{}};
  RadixSorter sorter_;

  // The list points into these, so that it stays valid while the next frame is recorded.
  std::vector<Quad> listed_quads_;
  std::vector<DrawState> listed_states_;
  std::vector<Batch> batches_;
};

}  // namespace asset
