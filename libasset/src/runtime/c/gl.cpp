#include <asset/gl/gl_backend.hpp>

#include "c/handles.hpp"
#include "c/values.hpp"
#include "core/try.hpp"

using namespace asset;
using namespace asset::c;

asset_loader* asset_loader_create_gl(const asset_callbacks* callbacks,
                                     void* (*find_function)(const char* name)) {
  return guarded([&]() -> Result<asset_loader*> {
    ASSET_TRY(GlBackend backend,
              GlBackend::create({find_function != nullptr ? GlLoader(find_function) : GlLoader()}));
    const auto host = std::make_shared<Host>(callbacks, nullptr);
    host->renderer = std::make_unique<GlBackend>(std::move(backend));
    return new asset_loader{host, *host->renderer, load_page_texture};
  });
}

bool asset_frame_render_gl(asset_frame* frame, asset_loader* loader) {
  ASSET_NOT_NULL(frame, loader);
  ASSET_REQUIRE(loader, loader->host->renderer != nullptr, "is not from asset_loader_create_gl");
  return guarded([&] { return frame->context.render(loader->backend); });
}
