// Takes the place of sdl_window.cpp in a build without SDL2.

#include <algorithm>
#include "preview/scene/codes.hpp"
#include "preview/viewer/window.hpp"

namespace asset::view {

Result<std::unique_ptr<Window>> open_window(BackendChoice /*choice*/, LogSink& /*log*/) {
  return Error(codes::no_window, {}, "`play` was not built, since SDL2 was not found",
               "install SDL2's development files, and build again");
}

}  // namespace asset::view
