option(NQUEENS_BUILD_PROGRAM "Build the command-line programs" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_BUILD_BENCHMARKS "Build the Google Benchmark suites" OFF)
option(NQUEENS_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_WERROR "Treat warnings as errors" OFF)
option(NQUEENS_BUILD_FUZZERS "Build the libFuzzer targets (needs clang)" OFF)
option(NQUEENS_CORE_ONLY "Build only core/ and its tests, as for an emulated CPU" OFF)
set(NQUEENS_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

# What nqueens::nqueens stands for. Declaring the option would change a host project's default.
if(DEFINED BUILD_SHARED_LIBS AND NOT BUILD_SHARED_LIBS)
  set(NQUEENS_LINKAGE static)
else()
  set(NQUEENS_LINKAGE shared)
endif()

if(NQUEENS_SANITIZE)
  add_compile_options(-fsanitize=${NQUEENS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${NQUEENS_SANITIZE})
endif()
if(NQUEENS_BUILD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link
    -fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/fuzz/coverage.txt)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

# The language level, visibility and warnings of each of our own targets.
function(nqueens_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wcast-qual -Wformat=2 -Wimplicit-fallthrough
    $<$<BOOL:${NQUEENS_WERROR}>:-Werror>)
endfunction()
