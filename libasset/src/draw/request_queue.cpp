#include "draw/request_queue.hpp"

#include <algorithm>

namespace asset {

std::uint32_t RequestQueue::share(const DrawState& state) {
  const auto number = std::find(states_.begin(), states_.end(), state) - states_.begin();
  if (number == std::ssize(states_)) states_.push_back(state);
  return static_cast<std::uint32_t>(number);
}

void RequestQueue::build_list() {
  batches_.clear();
  // How many batches there are depends on the depths, so there is room for the worst case.
  batches_.reserve(requests_.capacity());
  listed_quads_.resize(requests_.size());
  listed_states_ = states_;

  Quad* next = listed_quads_.data();
  for (const std::uint32_t index : sorter_.order_of(depths_)) {
    const Request& request = requests_[index];
    const DrawState* state = &listed_states_[request.state];
    if (batches_.empty() || batches_.back().state != state ||
        batches_.back().texture != request.texture) {
      batches_.push_back({request.texture, state, {next, next}});
    }
    *next++ = request.quad;
    std::span<const Quad>& quads = batches_.back().quads;
    quads = {quads.data(), quads.size() + 1};
  }

  requests_.clear();
  depths_.clear();
  states_.resize(1);
}

}  // namespace asset
