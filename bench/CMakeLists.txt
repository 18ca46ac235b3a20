# The measurement behind `nqueens bench`, its reports and their comparison, and the Google Benchmark suites.
find_package(fmt CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)

option(NQUEENS_USE_HWLOC "Describe the machine and pin threads with hwloc, if it is found" ON)
if(NQUEENS_USE_HWLOC)
  find_path(HWLOC_INCLUDE_DIR hwloc/cpukinds.h)  # from hwloc 2.4
  find_library(HWLOC_LIBRARY hwloc)
endif()

file(GLOB sources CONFIGURE_DEPENDS scaling/*.cpp report/*.cpp compare/*.cpp)
add_library(nqueens_scaling STATIC ${sources})
nqueens_configure(nqueens_scaling)
target_link_libraries(nqueens_scaling PUBLIC nqueens_text nqueens_internal PRIVATE fmt::fmt ICU::uc)
# The time goes in the engines. What measures and reports them only has to compile quickly.
target_compile_options(nqueens_scaling PRIVATE $<IF:$<CONFIG:Debug>,-O0,-O1>)
set_source_files_properties(scaling/context.cpp PROPERTIES COMPILE_DEFINITIONS
  "NQUEENS_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\";\
NQUEENS_BUILD_TYPE=\"$<CONFIG>\"")

if(NQUEENS_USE_HWLOC AND HWLOC_INCLUDE_DIR AND HWLOC_LIBRARY)
  target_compile_definitions(nqueens_scaling PUBLIC NQUEENS_HAVE_HWLOC)
  target_include_directories(nqueens_scaling SYSTEM PUBLIC ${HWLOC_INCLUDE_DIR})
  target_link_libraries(nqueens_scaling PUBLIC ${HWLOC_LIBRARY})
else()
  message(STATUS "Building without hwloc: no core counts or caches in reports, and no --pin")
endif()

if(NQUEENS_BUILD_BENCHMARKS)
  find_package(benchmark 1.7 CONFIG REQUIRED)
  file(GLOB suites CONFIGURE_DEPENDS suites/*.cpp)
  add_executable(nqueens_benchmarks ${suites})
  nqueens_configure(nqueens_benchmarks)
  target_link_libraries(nqueens_benchmarks PRIVATE
    nqueens_formats nqueens_internal nqueens_scaling fmt::fmt benchmark::benchmark)

  if(NQUEENS_BUILD_TESTS)
    enable_testing()
    add_test(NAME bench/programs
      COMMAND bash ${PROJECT_SOURCE_DIR}/tests/bench/programs_test.sh
              $<TARGET_FILE:nqueens_benchmarks>)
    set_tests_properties(bench/programs PROPERTIES LABELS bench)
  endif()
endif()
