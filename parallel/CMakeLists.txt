find_package(hwy 1.0.3 CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(TBB 2021.6 CONFIG REQUIRED)
find_package(nlohmann_json 3.9 CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/parallel/mpi/[^/]*$")
add_library(nqueens_parallel OBJECT ${sources})
nqueens_configure(nqueens_parallel)
target_link_libraries(nqueens_parallel
  PUBLIC nqueens_core
  PRIVATE TBB::tbb nlohmann_json::nlohmann_json ZLIB::ZLIB)

set(objects $<TARGET_OBJECTS:nqueens_core> $<TARGET_OBJECTS:nqueens_parallel>)

# The library as nqueens::shared or nqueens::static. Both are made of the same objects.
function(nqueens_add_library linkage)
  string(TOUPPER ${linkage} type)
  set(target nqueens_${linkage})
  add_library(${target} ${type} ${objects})
  add_library(nqueens::${linkage} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME nqueens EXPORT_NAME ${linkage})
  if(NOT linkage STREQUAL NQUEENS_LINKAGE AND NOT NQUEENS_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  target_compile_features(${target} INTERFACE cxx_std_20)
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  target_link_libraries(${target} PRIVATE
    TBB::tbb hwy::hwy ZLIB::ZLIB Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

nqueens_add_library(static)
if(NQUEENS_LINKAGE STREQUAL shared)
  nqueens_add_library(shared)
  set_target_properties(nqueens_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(NOT APPLE)
    set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
    target_link_options(nqueens_shared PRIVATE LINKER:--version-script=${exports})
    set_target_properties(nqueens_shared PROPERTIES LINK_DEPENDS ${exports})
  endif()
endif()
add_library(nqueens::nqueens ALIAS nqueens_${NQUEENS_LINKAGE})

# The same code with its internals in reach, for the programs, tests and benchmarks.
add_library(nqueens_internal INTERFACE)
target_include_directories(nqueens_internal INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(nqueens_internal INTERFACE
  nqueens_static TBB::tbb hwy::hwy nlohmann_json::nlohmann_json ZLIB::ZLIB)
