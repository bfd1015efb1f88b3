add_subdirectory(base)
add_subdirectory(picture)
add_subdirectory(infinity)
add_subdirectory(sprites)
