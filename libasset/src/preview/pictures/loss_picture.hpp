#pragma once

#include "preview/pictures/rendering.hpp"

namespace asset::view {

/// The pages of an atlas in dark grey, and in red to yellow where those of `format` differ from
/// those of `png`. The summary names the frames that lose most.
[[nodiscard]] Result<Rendering> render_loss(const std::filesystem::path& manifest,
                                            std::string_view format, const LoadOptions& options,
                                            const Output& output, Job& job);

}  // namespace asset::view
