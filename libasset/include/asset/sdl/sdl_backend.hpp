#pragma once

// Include <SDL.h> or <SDL3/SDL.h> before this header.

#include <asset/sdl/codes.hpp>
#include <asset/sdl/sdl_backend_class.hpp>
#include <asset/sdl/sdl_calls_inline.hpp>

namespace asset {

inline Result<SdlBackend> SdlBackend::create(SDL_Renderer* renderer) {
  if (renderer != nullptr) return SdlBackend(std::make_unique<detail::InlineSdlCalls>(renderer));
  return Error(codes::sdl_failed, {}, std::string("there is no renderer (") + SDL_GetError() + ')',
               "create a window and its renderer first");
}

}  // namespace asset
