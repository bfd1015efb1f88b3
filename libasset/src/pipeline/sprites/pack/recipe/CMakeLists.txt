target_sources(asset_pipeline PRIVATE
  atlas_files.cpp
  page_rules.cpp
  recipe.cpp
  settings.cpp
)
