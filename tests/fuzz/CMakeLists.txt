set(NQUEENS_FUZZ_SECONDS 10 CACHE STRING "How long CTest runs each fuzzer")

file(GLOB fuzzers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_fuzz.cpp)
foreach(source IN LISTS fuzzers)
  string(REGEX REPLACE "_fuzz\\.cpp$" "" name ${source})
  add_executable(${name}_fuzz ${source})
  nqueens_configure(${name}_fuzz)
  target_link_libraries(${name}_fuzz PRIVATE nqueens_formats nqueens_internal)
  target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)

  # libFuzzer adds its finds to the first folder, so the seeds come second.
  set(corpus ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${corpus})
  file(GLOB seeds ${PROJECT_SOURCE_DIR}/tests/data/fuzz/${name})
  if(name STREQUAL board_reader)
    list(APPEND seeds ${PROJECT_SOURCE_DIR}/tests/data/boards)
  endif()
  add_test(NAME fuzz/${name} COMMAND ${name}_fuzz ${corpus} ${seeds}
    -seed=1 -timeout=20 -max_total_time=${NQUEENS_FUZZ_SECONDS})
  set_tests_properties(fuzz/${name} PROPERTIES LABELS fuzz)
endforeach()
