#pragma once

#include <string>

#include "sprite/manifest.hpp"

namespace asset {

/// Strict JSON with one page, frame or clip frame a line, so that it diffs well.
[[nodiscard]] std::string format_manifest(const Manifest& manifest);

}  // namespace asset
