# Reading and drawing boards. This is apart from the library, so that the library needs no ICU.
if(NQUEENS_BUILD_PROGRAM OR NQUEENS_BUILD_PYTHON)
  find_package(ICU REQUIRED COMPONENTS uc)
else()
  find_package(ICU QUIET COMPONENTS uc)
  if(NOT ICU_FOUND)
    message(STATUS "nqueens: ICU was not found, so there is no nqueens::formats")
    return()
  endif()
endif()

# For the programs and the Python module, which hold the static library.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(nqueens_formats STATIC EXCLUDE_FROM_ALL ${sources})
nqueens_configure(nqueens_formats)
target_include_directories(nqueens_formats INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(nqueens_formats PUBLIC nqueens::static PRIVATE ICU::uc)

# For users: the same objects, on top of whichever library nqueens::nqueens stands for.
add_library(nqueens_formats_public STATIC $<TARGET_OBJECTS:nqueens_formats>)
add_library(nqueens::formats ALIAS nqueens_formats_public)
set_target_properties(nqueens_formats_public PROPERTIES
  OUTPUT_NAME nqueens-formats EXPORT_NAME formats LINKER_LANGUAGE CXX)
if(NOT NQUEENS_INSTALL)
  set_target_properties(nqueens_formats_public PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
target_link_libraries(nqueens_formats_public PUBLIC nqueens::nqueens PRIVATE ICU::uc)
