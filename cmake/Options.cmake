option(NQUEENS_BUILD_PROGRAM "Build the command-line programs" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_BUILD_BENCHMARKS "Build the Google Benchmark suites" OFF)
option(NQUEENS_BUILD_PYTHON "Build the Python package (needs nanobind)" OFF)
option(NQUEENS_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_WERROR "Treat warnings as errors" OFF)
option(NQUEENS_BUILD_FUZZERS "Build the libFuzzer targets (needs clang)" OFF)
option(NQUEENS_CORE_ONLY "Build only core/ and its tests, as for an emulated CPU" OFF)
option(NQUEENS_UNITY_BUILD "Compile each folder's files together, which takes half the time" ON)
set(NQUEENS_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
set(NQUEENS_VECTOR_TARGETS AVX3_DL AVX3 AVX2 SSE4 SSSE3 SVE NEON CACHE STRING
  "The Highway targets to compile. Those of other architectures are ignored")

# What nqueens::nqueens stands for. Declaring the option would change a host project's default.
if(DEFINED BUILD_SHARED_LIBS AND NOT BUILD_SHARED_LIBS)
  set(NQUEENS_LINKAGE static)
else()
  set(NQUEENS_LINKAGE shared)
endif()

# Homebrew keeps ICU out of the folders that CMake searches.
if(APPLE AND NOT DEFINED ICU_ROOT AND NOT DEFINED ENV{ICU_ROOT})
  execute_process(COMMAND brew --prefix icu4c
    OUTPUT_VARIABLE ICU_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()

# Without this check, an older library fails later with pages of errors.
function(nqueens_require_stop_token)
  include(CheckCXXSourceCompiles)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_source_compiles("#include <stop_token>\nstd::stop_token token;" NQUEENS_HAS_STOP_TOKEN)
  if(NOT NQUEENS_HAS_STOP_TOKEN)
    unset(NQUEENS_HAS_STOP_TOKEN CACHE)
    message(FATAL_ERROR "nqueens needs std::stop_token, which ${CMAKE_CXX_COMPILER} lacks. "
      "Set CXX to a newer compiler, and remove the build folder. On macOS:\n"
      "  brew install llvm && export CXX=$(brew --prefix llvm)/bin/clang++")
  endif()
endfunction()
nqueens_require_stop_token()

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
  # What is installed must still find a oneTBB or Highway that lives outside the system's folders.
  if(NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)
    set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

# CLI11, nlohmann_json, fmt and oneTBB take longer to compile than our own code, so the files of a
# folder share one compilation. Their file-local names must therefore differ.
function(nqueens_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(LENGTH sources source_count)
  if(source_count EQUAL 1)
    return()
  endif()
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  # g++ would take each included source file for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# The language level, visibility and warnings of each of our own targets.
function(nqueens_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wcast-qual -Wformat=2 -Wimplicit-fallthrough
    $<$<BOOL:${NQUEENS_WERROR}>:-Werror>)
  # The benchmark suites each have their own board size at file scope.
  if(NQUEENS_UNITY_BUILD AND NOT target STREQUAL nqueens_benchmarks)
    nqueens_compile_by_folder(${target})
  endif()
endfunction()
