# A program of its own, so that nqueens never needs MPI.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI 3 COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
  return()
endif()

file(GLOB mpi_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/parallel/mpi/*.cpp)
add_executable(nqueens_mpi main.cpp ${mpi_sources})
nqueens_configure(nqueens_mpi)
set_target_properties(nqueens_mpi PROPERTIES OUTPUT_NAME nqueens-mpi)
target_link_libraries(nqueens_mpi PRIVATE nqueens_cli MPI::MPI_CXX)
# FindMPI lists the old C++ bindings' library even when their header is skipped.
include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:--as-needed NQUEENS_LINKER_HAS_AS_NEEDED)
if(NQUEENS_LINKER_HAS_AS_NEEDED)
  target_link_options(nqueens_mpi PRIVATE LINKER:--as-needed)
endif()

if(NQUEENS_INSTALL)
  include(GNUInstallDirs)
  install(TARGETS nqueens_mpi RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT mpi)
endif()
