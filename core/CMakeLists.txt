find_package(hwy 1.0 CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(nqueens_core OBJECT ${sources})
nqueens_configure(nqueens_core)
target_include_directories(nqueens_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_link_libraries(nqueens_core PRIVATE hwy::hwy)
# AVX3_DL brings a byte popcount. The SVE variants left out would add nothing to plain SVE.
target_compile_definitions(nqueens_core PRIVATE
  HWY_WANT_AVX3_DL "HWY_DISABLED_TARGETS=(HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
