find_package(doctest CONFIG REQUIRED)

# One program holds every suite, and CTest runs it once for each source file.
set(folders core parallel)
if(TARGET nqueens_scaling)
  list(APPEND folders bench)
endif()
list(TRANSFORM folders APPEND "/*_test.cpp" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_executable(nqueens_tests ${support} ${suites})
nqueens_configure(nqueens_tests)
# The code under test is optimised in full. The tests themselves compile twice as fast this way.
target_compile_options(nqueens_tests PRIVATE -O1)
target_compile_definitions(nqueens_tests PRIVATE NQUEENS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(nqueens_tests PRIVATE
  nqueens_internal doctest::doctest $<TARGET_NAME_IF_EXISTS:nqueens_scaling>)
foreach(suite IN LISTS suites)
  string(REGEX REPLACE "_test\\.cpp$" "" name ${suite})
  add_test(NAME ${name} COMMAND nqueens_tests --source-file=*tests/${suite})
  set_tests_properties(${name} PROPERTIES LABELS unit FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

if(TARGET nqueens_program)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/*_test.sh)
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE "_test\\.sh$" "" name ${script})
    add_test(NAME ${name}
      COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:nqueens_program>)
    set_tests_properties(${name} PROPERTIES LABELS cli SKIP_RETURN_CODE 77)
  endforeach()
endif()
