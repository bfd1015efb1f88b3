include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/asset")
set(doc_dir "${CMAKE_INSTALL_DATAROOTDIR}/doc/libasset")

function(asset_install_targets set_name)
  install(TARGETS ${ARGN} EXPORT ${set_name} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT ${set_name} NAMESPACE asset:: DESTINATION "${config_dir}")
endfunction()

# Each is printed by the tool itself.
function(asset_install_printed tool folder name)
  set(file "${PROJECT_BINARY_DIR}/share/${folder}/${name}")
  add_custom_command(OUTPUT "${file}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${PROJECT_BINARY_DIR}/share/${folder}"
    COMMAND ${tool} ${ARGN} > "${file}"
    DEPENDS ${tool}
    VERBATIM)
  set(printed_files ${printed_files} "${file}" PARENT_SCOPE)
  install(FILES "${file}" DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/${folder}")
endfunction()

asset_install_targets(asset-libraries asset_runtime asset_infinity asset_raster asset_gl asset_sdl asset_c)
if(TARGET asset_c_shared)
  asset_install_targets(asset-c-shared asset_c_shared)
endif()
install(DIRECTORY libasset/include/asset DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

if(ASSET_BUILD_TOOLS)
  get_property(tools GLOBAL PROPERTY ASSET_TOOLS)
  asset_install_targets(asset-tools ${tools})
  if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    foreach(tool IN LISTS tools)
      asset_install_printed(${tool} man/man1 ${tool}.1 --manual)
      asset_install_printed(${tool} bash-completion/completions ${tool} --completion bash)
      asset_install_printed(${tool} zsh/vendor-completions _${tool} --completion zsh)
      asset_install_printed(${tool} fish/vendor_completions.d ${tool}.fish --completion fish)
    endforeach()
    add_custom_target(asset_manuals ALL DEPENDS ${printed_files})
  endif()
endif()

configure_package_config_file(cmake/asset-config.cmake.in asset-config.cmake
                              INSTALL_DESTINATION "${config_dir}")
# A program written against a release keeps working with every later one.
write_basic_package_version_file(asset-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/asset-config.cmake"
              "${PROJECT_BINARY_DIR}/asset-config-version.cmake"
              cmake/AssetFindLibrary.cmake cmake/AssetSteps.cmake
        DESTINATION "${config_dir}")
install(FILES README.md CHANGELOG.md LICENSE DESTINATION "${doc_dir}")
install(DIRECTORY docs schemas DESTINATION "${doc_dir}")

set(CPACK_PACKAGE_NAME libasset)
set(CPACK_PACKAGE_VENDOR "The libasset project")
set(CPACK_PACKAGE_CONTACT "The libasset project")
set(CPACK_PACKAGE_DESCRIPTION "The tools atlaspack, isobake, tisconv and assetview, and the runtime's headers and libraries.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What a game needs to link the runtime.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libdeflate-dev, libhwy-dev, libpng-dev")
include(CPack)
