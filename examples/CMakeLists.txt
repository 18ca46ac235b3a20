# With nqueens installed, this folder is a project of its own: cmake -S examples -B build/examples
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET nqueens::nqueens)
  project(nqueens_examples CXX)
  find_package(nqueens 2 CONFIG REQUIRED)
endif()
enable_language(C)
enable_testing()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# The test passes if the command succeeds and prints exactly expected/NAME.txt.
function(check_example name)
  add_test(NAME examples/${name} COMMAND bash -o pipefail -c "\"$@\" | diff -u \"$0\" -"
    ${CMAKE_CURRENT_SOURCE_DIR}/expected/${name}.txt ${ARGN})
  set_tests_properties(examples/${name} PROPERTIES LABELS examples)
endfunction()

function(add_example source library)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
  # The static library needs C++'s runtime, even in a C program.
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX CXX_SCAN_FOR_MODULES OFF)
  check_example(${name} $<TARGET_FILE:${name}>)
endfunction()

add_example(count_and_list.cpp nqueens::nqueens)
add_example(stop_and_resume.cpp nqueens::nqueens)
add_example(from_c.c nqueens::nqueens)
if(TARGET nqueens::formats)
  add_example(edit_a_puzzle.cpp nqueens::formats)
endif()

if(TARGET nqueens_python)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  foreach(name check_my_solver count_in_shards)
    check_example(${name} ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
      ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py)
  endforeach()
endif()
