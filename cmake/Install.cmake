include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME nqueens)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/nqueens)

install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/nqueens RENAME copyright)

# An export for each library, so that a user of the shared one needs no other package.
foreach(linkage shared static)
  if(TARGET nqueens_${linkage})
    install(TARGETS nqueens_${linkage} EXPORT nqueens-${linkage}
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT nqueens-${linkage} NAMESPACE nqueens:: DESTINATION ${package_folder})
  endif()
endforeach()
if(TARGET nqueens_formats_public)
  install(TARGETS nqueens_formats_public EXPORT nqueens-formats)
  install(EXPORT nqueens-formats NAMESPACE nqueens:: DESTINATION ${package_folder})
endif()
configure_file(cmake/nqueens-config.cmake.in package/nqueens-config.cmake @ONLY)
write_basic_package_version_file(package/nqueens-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/package/nqueens-config.cmake
  ${PROJECT_BINARY_DIR}/package/nqueens-config-version.cmake
  DESTINATION ${package_folder})

# The linker options that a user of the static library needs, in C too.
function(nqueens_static_link_options result)
  find_package(TBB CONFIG REQUIRED)
  find_package(hwy CONFIG REQUIRED)
  find_package(ZLIB REQUIRED)
  set(options "")
  foreach(dependency TBB::tbb hwy::hwy ZLIB::ZLIB)
    get_target_property(file ${dependency} LOCATION)
    cmake_path(GET file PARENT_PATH folder)
    if(NOT folder MATCHES "^(/usr)?/lib")
      list(APPEND options -L${folder} -Wl,-rpath,${folder})
    endif()
  endforeach()
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "c\\+\\+")  # stdc++, or c++ with clang's library
  set(libraries tbb hwy z ${runtime} m ${CMAKE_DL_LIBS})
  list(TRANSFORM libraries PREPEND -l)
  list(APPEND options ${libraries} -pthread)
  list(REMOVE_DUPLICATES options)
  list(JOIN options " " options)
  set(${result} ${options} PARENT_SCOPE)
endfunction()

# The pkg-config file finds the prefix from its own place, so the prefix can move.
function(nqueens_write_pkg_config file)
  file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" to_prefix ${to_prefix})
  file(RELATIVE_PATH libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  nqueens_static_link_options(libs_private)
  set(libs "")
  if(NQUEENS_LINKAGE STREQUAL static)
    set(libs ${libs_private})
  elseif(NOT CMAKE_SKIP_RPATH AND NOT CMAKE_SKIP_INSTALL_RPATH)
    # Without this, a program would link under a private prefix and then fail to start.
    set(libs "-Wl,-rpath,\${libdir}")
  endif()
  configure_file(cmake/nqueens.pc.in ${file} @ONLY)
endfunction()
nqueens_write_pkg_config(package/nqueens.pc)
install(FILES ${PROJECT_BINARY_DIR}/package/nqueens.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET nqueens_program)
  install(TARGETS nqueens_program)
  install(FILES ${PROJECT_BINARY_DIR}/nqueens.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 OPTIONAL)
  install(FILES cli/completion.bash RENAME nqueens
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)
endif()
