# Installs the shared libraries, their headers, and the package for find_package(warpmsm).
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
