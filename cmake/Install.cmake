include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME nqueens)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/nqueens)

install(DIRECTORY core/include/ parallel/include/ TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/nqueens RENAME copyright)

# An export for each library, so that a user of the shared one needs no other package.
foreach(linkage shared static)
  if(TARGET nqueens_${linkage})
    install(TARGETS nqueens_${linkage} EXPORT nqueens-${linkage}
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT nqueens-${linkage} NAMESPACE nqueens:: DESTINATION ${package_folder})
  endif()
endforeach()
configure_file(cmake/nqueens-config.cmake.in package/nqueens-config.cmake @ONLY)
write_basic_package_version_file(package/nqueens-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/package/nqueens-config.cmake
  ${PROJECT_BINARY_DIR}/package/nqueens-config-version.cmake
  DESTINATION ${package_folder})

# The pkg-config file finds the prefix from its own place, so the prefix can move.
function(nqueens_write_pkg_config file)
  file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" to_prefix ${to_prefix})
  file(RELATIVE_PATH libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  set(libs_private "-ltbb -lhwy -lz -lstdc++ -lm -ldl -pthread")
  set(libs "")
  if(NQUEENS_LINKAGE STREQUAL static)
    set(libs ${libs_private})
  endif()
  configure_file(cmake/nqueens.pc.in ${file} @ONLY)
endfunction()
nqueens_write_pkg_config(package/nqueens.pc)
install(FILES ${PROJECT_BINARY_DIR}/package/nqueens.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET nqueens_program)
  install(TARGETS nqueens_program)
  install(FILES docs/nqueens.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES cli/completion.bash RENAME nqueens
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)
endif()
