pkg_check_modules(pixman REQUIRED IMPORTED_TARGET pixman-1)
asset_add_tests(raster SOURCES compositing_test.cpp effects_test.cpp shapes_test.cpp software_backend_test.cpp
                LIBRARIES asset::raster hwy::hwy PkgConfig::pixman)
