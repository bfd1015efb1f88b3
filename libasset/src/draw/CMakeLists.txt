target_sources(asset_runtime PRIVATE
  backend.cpp
  draw_context.cpp
  radix_sort.cpp
  request_queue.cpp
  transform.cpp
)
