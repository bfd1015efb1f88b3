asset_add_tests(draw SOURCES draw_context_test.cpp vertex_array_test.cpp LIBRARIES hwy::hwy)
