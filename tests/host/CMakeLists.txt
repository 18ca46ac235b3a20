# Promises about a whole process, so each is tested in a process of its own.
find_package(TBB CONFIG REQUIRED)

add_executable(nqueens_host host.cpp)
nqueens_configure(nqueens_host)
target_link_libraries(nqueens_host PRIVATE nqueens::shared TBB::tbb)
set(tests one_thread host_limit signals)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND tests one_cpu)
  if(NOT NQUEENS_SANITIZE)  # a sanitizer reserves terabytes of address space, and pads each frame
    list(APPEND tests memory_limit small_stack)
  endif()
endif()
foreach(name IN LISTS tests)
  add_test(NAME host/${name} COMMAND nqueens_host ${name})
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_executable(nqueens_limits limits.cpp)
  nqueens_configure(nqueens_limits)
  target_link_libraries(nqueens_limits PRIVATE nqueens::shared TBB::tbb ${CMAKE_DL_LIBS})
  set(limits fork_after_threads calls_share_the_limit pinned_main_thread kmp_affinity openmp)
  if(NOT NQUEENS_SANITIZE)  # nor can it start its own thread at exit, or share a fork with others
    list(APPEND limits few_processes little_address_space little_data_space fork_during_a_call)
  endif()
  foreach(name IN LISTS limits)
    add_test(NAME host/${name} COMMAND nqueens_limits ${name})
  endforeach()
  set_tests_properties(host/openmp PROPERTIES ENVIRONMENT "OMP_PROC_BIND=true;OMP_PLACES=threads")
  list(APPEND tests ${limits})
endif()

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
set_tests_properties(${tests} PROPERTIES LABELS host FAIL_REGULAR_EXPRESSION "." TIMEOUT 300
  SKIP_RETURN_CODE 77)

if(NQUEENS_SANITIZE STREQUAL thread)
  add_executable(nqueens_race race.cpp)
  nqueens_configure(nqueens_race)
  target_link_libraries(nqueens_race PRIVATE nqueens_internal)
endif()
