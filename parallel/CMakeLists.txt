find_package(hwy 1.0 CONFIG REQUIRED)
find_package(TBB 2021 CONFIG REQUIRED)
find_package(nlohmann_json 3 CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/parallel/mpi/[^/]*$")
add_library(nqueens_parallel OBJECT ${sources})
nqueens_configure(nqueens_parallel)
target_include_directories(nqueens_parallel PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_link_libraries(nqueens_parallel
  PUBLIC nqueens_core
  PRIVATE TBB::tbb nlohmann_json::nlohmann_json)

# The same code with its internals in reach, for the programs, tests and benchmarks.
add_library(nqueens_internal STATIC $<TARGET_OBJECTS:nqueens_core> $<TARGET_OBJECTS:nqueens_parallel>)
target_include_directories(nqueens_internal PUBLIC
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/core/include ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_link_libraries(nqueens_internal PUBLIC TBB::tbb hwy::hwy nlohmann_json::nlohmann_json)
