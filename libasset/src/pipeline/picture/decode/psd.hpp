#pragma once

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <span>

namespace asset {

/// The merged picture of a Photoshop document in RGB, grey or indexed colour. Layers are not read.
[[nodiscard]] Result<Image> decode_psd(std::span<const std::byte> bytes);

}  // namespace asset
