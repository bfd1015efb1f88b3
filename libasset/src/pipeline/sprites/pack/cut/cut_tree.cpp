#include "pipeline/sprites/pack/cut/cut_tree.hpp"

namespace asset {

CutTree::Pruned CutTree::prune(const Node& node, std::int64_t quad_price,
                               std::vector<Node>* pieces) const {
  const Pruned whole{node.cost + frames_ * quad_price, 1};
  if (node.first >= 0) {
    const std::size_t before = pieces != nullptr ? pieces->size() : 0;
    const Pruned first = prune(nodes_[node.first], quad_price, pieces);
    const Pruned second = prune(nodes_[node.second], quad_price, pieces);
    if (first.cost + second.cost < whole.cost)
      return {first.cost + second.cost, first.pieces + second.pieces};
    if (pieces != nullptr) pieces->resize(before);
  }
  if (pieces != nullptr) pieces->push_back(node);
  return whole;
}

std::int64_t CutTree::quads_at(std::int64_t quad_price) const {
  return frames_ * prune(nodes_.back(), quad_price, nullptr).pieces;
}

std::vector<CutTree::Node> CutTree::pieces_at(std::int64_t quad_price) const {
  std::vector<Node> pieces;
  prune(nodes_.back(), quad_price, &pieces);
  return pieces;
}

}  // namespace asset
