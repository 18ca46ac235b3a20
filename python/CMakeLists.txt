# The compiled module of the Python package. pip builds it through pyproject.toml.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 3 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
nanobind_add_module(nqueens_python NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
nqueens_configure(nqueens_python)
target_link_libraries(nqueens_python PRIVATE nqueens_formats)
set_target_properties(nqueens_python PROPERTIES OUTPUT_NAME _native)
if(NOT APPLE)
  # Keeps this copy of the library apart from a libnqueens.so that the process may also load.
  target_link_options(nqueens_python PRIVATE LINKER:--exclude-libs,ALL)
endif()

if(SKBUILD)
  install(TARGETS nqueens_python DESTINATION nqueens)
  install(TARGETS nqueens_program DESTINATION nqueens/bin)  # __main__.py runs it
  return()
endif()

# Without pip, this folder of the build becomes importable: the module, and links to the sources.
set(package ${CMAKE_CURRENT_BINARY_DIR}/nqueens)
set_target_properties(nqueens_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/src/nqueens src/nqueens/*.py*)
foreach(file IN LISTS files ITEMS py.typed)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/src/nqueens/${file} ${package}/${file} SYMBOLIC)
endforeach()
if(TARGET nqueens_program AND CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  file(CREATE_LINK ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${package}/bin SYMBOLIC)
endif()

if(NQUEENS_BUILD_TESTS)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -m pytest -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(python PROPERTIES LABELS python ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()
