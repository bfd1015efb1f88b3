asset_add_tool(atlaspack
  check.cpp
  info.cpp
  main.cpp
  pack.cpp
  recipe.cpp
  unpack.cpp
)
