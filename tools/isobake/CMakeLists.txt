asset_add_tool(isobake
  bake.cpp
  baked_file.cpp
  check.cpp
  info.cpp
  main.cpp
  query.cpp
)
