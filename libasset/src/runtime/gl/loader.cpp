#include <asset/gl/gl_backend.hpp>

#if defined(_WIN32)
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace asset {
namespace {

#if defined(_WIN32)

void* find_in_loaded_library(const char* name) {
  const HMODULE library = GetModuleHandleA("opengl32.dll");
  if (library == nullptr) return nullptr;
  const auto exported = [&](const char* symbol) {
    return reinterpret_cast<void*>(GetProcAddress(library, symbol));
  };
  // The library exports OpenGL 1.1, and WGL finds only what came later.
  if (void* const function = exported(name)) return function;
  return reinterpret_cast<void*(WINAPI*)(const char*)>(exported("wglGetProcAddress"))(name);
}

#else

void* find_in_loaded_library(const char* name) {
  constexpr const char* finders[][2] = {{"libGLX.so.0", "glXGetProcAddressARB"},
                                        {"libGL.so.1", "glXGetProcAddressARB"},
                                        {"libEGL.so.1", "eglGetProcAddress"}};
  for (const auto& [file, finder] : finders) {
    void* const library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
    if (library == nullptr) continue;
    const auto find = reinterpret_cast<void* (*)(const char*)>(dlsym(library, finder));
    dlclose(library);
    if (find != nullptr) return find(name);
  }
  // On Apple's systems and Android, a game links the functions.
  return dlsym(RTLD_DEFAULT, name);
}

#endif

}  // namespace

void* GlLoader::find(const char* name) const {
  return load_ ? load_(name) : find_in_loaded_library(name);
}

}  // namespace asset
