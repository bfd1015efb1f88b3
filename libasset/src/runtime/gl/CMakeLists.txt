asset_add_library(gl)
target_link_libraries(asset_gl PUBLIC asset::runtime PRIVATE ${CMAKE_DL_LIBS})
target_sources(asset_gl PRIVATE
  canvas.cpp
  context_state.cpp
  driver.cpp
  gl_backend.cpp
  objects.cpp
  programs.cpp
  renderer.cpp
  loader.cpp  # Last, so that in a unity build the macros of <windows.h> reach no other file.
)

# The software backend compiles the same text as C++.
set(effects "${CMAKE_CURRENT_SOURCE_DIR}/../draw/effects.glsl")
file(READ "${effects}" ASSET_EFFECTS_TEXT)
string(REGEX REPLACE "//[^\n]*" "" ASSET_EFFECTS_TEXT "${ASSET_EFFECTS_TEXT}")
file(CONFIGURE OUTPUT effects.inc CONTENT "R\"glsl(@ASSET_EFFECTS_TEXT@)glsl\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${effects}")
target_include_directories(asset_gl PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
