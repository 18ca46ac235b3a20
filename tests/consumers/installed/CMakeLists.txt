cmake_minimum_required(VERSION 3.21)
project(installed CXX)
set(CMAKE_CXX_STANDARD 14)  # the package must raise this

find_package(nqueens 2.0 CONFIG REQUIRED COMPONENTS ${COMPONENTS})
find_package(nqueens CONFIG REQUIRED)  # a second call must do no harm
add_executable(app ../main.cpp)
target_compile_options(app PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(app PRIVATE ${LIBRARY})

if(WITH_FORMATS)
  add_executable(formats ../formats.cpp)
  target_link_libraries(formats PRIVATE nqueens::formats)
endif()
