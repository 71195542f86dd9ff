# Installs the libraries, their headers, warpmsm.pc, and the package for find_package(warpmsm).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_directory "${CMAKE_INSTALL_LIBDIR}/cmake/warpmsm")
install(TARGETS warpmsm warpmsm_c EXPORT warpmsm
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/warpmsm TYPE INCLUDE)
install(EXPORT warpmsm FILE warpmsmTargets.cmake NAMESPACE warpmsm::
        DESTINATION "${package_directory}")
write_basic_package_version_file(warpmsmConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/warpmsmConfig.cmake "${PROJECT_BINARY_DIR}/warpmsmConfigVersion.cmake"
        DESTINATION "${package_directory}")

# The static C library. It takes the CUDA runtime along, since the toolkit may not stay.
install(FILES $<TARGET_FILE:warpmsm_static> TYPE LIB RENAME libwarpmsm_c.a)
set(needs "-lstdc++ -lz -lm -ldl -lrt -pthread")
if(WARPMSM_WITH_CUDA)
  warpmsm_cuda_runtime(runtime runtime_name)
  # The linker asks for a shared one without its version, and the loader with it.
  string(REGEX REPLACE "\\.so\\..*" ".so" linked_name "${runtime_name}")
  string(REGEX REPLACE "^lib|\\..*" "" runtime_library "${runtime_name}")
  foreach(name "${runtime_name}" "${linked_name}")
    install(FILES "${runtime}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/warpmsm" RENAME "${name}")
  endforeach()
  if(NOT linked_name STREQUAL runtime_name)  # The shared libraries then need it too.
    set_property(TARGET warpmsm warpmsm_c APPEND PROPERTY INSTALL_RPATH "$ORIGIN/warpmsm")
  endif()
  string(PREPEND needs "-L\${libdir}/warpmsm -l${runtime_library} ")
endif()
warpmsm_write_pkg_config("${PROJECT_BINARY_DIR}/warpmsm.pc" warpmsm_c
                         "${CMAKE_INSTALL_LIBDIR}" "${CMAKE_INSTALL_INCLUDEDIR}" "${needs}")
install(FILES "${PROJECT_BINARY_DIR}/warpmsm.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
