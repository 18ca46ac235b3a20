find_package(hwy 1.0.3 CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(nqueens_core OBJECT ${sources})
nqueens_configure(nqueens_core)

# Highway includes a kernel's file once for each target, so those are compiled one by one.
file(GLOB kernels CONFIGURE_DEPENDS dfs/vector_search.cpp join/kernels/*.cpp simd/target.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# With UBSan's checks of every pointer, the tally's unrolled loops take minutes to compile.
# AddressSanitizer still checks each of their loads and stores.
if(NQUEENS_SANITIZE MATCHES address)
  set_source_files_properties(join/kernels/tally.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=null,alignment,pointer-overflow,object-size)
endif()

target_include_directories(nqueens_core PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(nqueens_core PRIVATE hwy::hwy)

# Left alone, Highway drops every target below the one that -march implies, and that one may be a
# variant that core/simd/ has no name for. So it compiles our targets, all of them and no others.
set(wanted ${NQUEENS_VECTOR_TARGETS} EMU128 SCALAR)
if(hwy_VERSION VERSION_GREATER 1.0.3)
  list(TRANSFORM wanted REPLACE "^NEON$" NEON_WITHOUT_AES)  # see core/simd/neon.hpp
endif()
list(TRANSFORM wanted PREPEND HWY_)
list(JOIN wanted "|" wanted)
target_compile_definitions(nqueens_core PRIVATE
  HWY_COMPILE_ALL_ATTAINABLE HWY_WANT_AVX3_DL "HWY_DISABLED_TARGETS=(~(${wanted}))")
