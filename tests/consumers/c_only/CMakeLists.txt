cmake_minimum_required(VERSION 3.21)
project(c_only C)

find_package(nqueens CONFIG REQUIRED)
add_executable(app ../main.c)
target_link_libraries(app PRIVATE nqueens::nqueens)
