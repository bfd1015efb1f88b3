#pragma once

#include "pipeline/sprites/pack/load/tile_art.hpp"

namespace asset {

/// Raises the size of pages, to powers of two, until each tile fits one. `size` says which of the
/// scales the tiles have.
void grow_pages_for(const TileArt& tiles, PackSettings& settings, std::size_t size = 0);

}  // namespace asset
