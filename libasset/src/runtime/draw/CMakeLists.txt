target_sources(asset_runtime PRIVATE
  backend.cpp
  cut_surface.cpp
  device.cpp
  draw_context.cpp
  draw_text.cpp
  effect_plan.cpp
  layer_batches.cpp
  nine_slice.cpp
  radix_sort.cpp
  recording.cpp
  transform.cpp
  vertex_array.cpp
)
