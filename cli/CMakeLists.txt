find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)

# The time goes in the library, and CLI11 is slow to optimise.
add_compile_options($<IF:$<CONFIG:Debug>,-O0,-O1>)

# What every command uses. A static library, so that a program takes only the parts it needs.
file(GLOB shared_sources CONFIGURE_DEPENDS *.cpp counting/*.cpp options/*.cpp terminal/*.cpp)
list(FILTER shared_sources EXCLUDE REGEX "main\\.cpp$")
add_library(nqueens_cli STATIC ${shared_sources})
nqueens_configure(nqueens_cli)
target_link_libraries(nqueens_cli PUBLIC nqueens_text nqueens_formats nqueens_internal fmt::fmt CLI11::CLI11)

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
add_executable(nqueens_program main.cpp ${command_sources})
nqueens_configure(nqueens_program)
set_target_properties(nqueens_program PROPERTIES OUTPUT_NAME nqueens)
target_link_libraries(nqueens_program PRIVATE nqueens_cli)
if(TARGET nqueens_scaling)
  target_link_libraries(nqueens_program PRIVATE nqueens_scaling)
endif()

# The man page is the program's own help, so the two cannot disagree.
find_program(NQUEENS_HELP2MAN help2man)
if(NQUEENS_INSTALL AND NQUEENS_HELP2MAN AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET nqueens_program POST_BUILD VERBATIM
    BYPRODUCTS ${PROJECT_BINARY_DIR}/nqueens.1
    COMMAND ${NQUEENS_HELP2MAN} --no-info "--help-option=help all"
      "--name=count, list and solve N-Queens on all cores"
      --output=${PROJECT_BINARY_DIR}/nqueens.1 $<TARGET_FILE:nqueens_program>)
endif()

add_subdirectory(mpi)
