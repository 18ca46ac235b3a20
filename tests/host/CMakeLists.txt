# Promises about a whole process, so each is tested in a process of its own.
find_package(TBB 2021 CONFIG REQUIRED)

add_executable(nqueens_host host.cpp)
nqueens_configure(nqueens_host)
target_link_libraries(nqueens_host PRIVATE nqueens::shared TBB::tbb)
set(tests one_thread one_cpu host_limit fork signals memory_limit)
if(NQUEENS_SANITIZE)
  list(REMOVE_ITEM tests memory_limit)  # a sanitizer reserves terabytes of address space
endif()
foreach(name IN LISTS tests)
  add_test(NAME host/${name} COMMAND nqueens_host ${name})
endforeach()

# The loader links neither the library nor oneTBB, so that unloading can take both away.
add_executable(nqueens_loader loader.cpp)
nqueens_configure(nqueens_loader)
target_include_directories(nqueens_loader PRIVATE
  $<TARGET_PROPERTY:nqueens_shared,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(nqueens_loader PRIVATE ${CMAKE_DL_LIBS})
foreach(linkage shared static)
  add_library(nqueens_${linkage}_plugin MODULE plugin.cpp)
  nqueens_configure(nqueens_${linkage}_plugin)
  target_link_libraries(nqueens_${linkage}_plugin PRIVATE nqueens::${linkage})
  add_test(NAME host/unload_${linkage}
    COMMAND nqueens_loader $<TARGET_FILE:nqueens_${linkage}_plugin>)
  list(APPEND tests unload_${linkage})
endforeach()

# The library never prints, so any output is a failure.
list(TRANSFORM tests PREPEND host/)
set_tests_properties(${tests} PROPERTIES LABELS host FAIL_REGULAR_EXPRESSION "." TIMEOUT 300)

if(NQUEENS_SANITIZE STREQUAL thread)
  add_executable(nqueens_race race.cpp)
  nqueens_configure(nqueens_race)
  target_link_libraries(nqueens_race PRIVATE nqueens_internal)
endif()
