find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m pybind11 --cmakedir
                OUTPUT_VARIABLE pybind11_hint OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(pybind11 CONFIG REQUIRED HINTS "${pybind11_hint}")

# DLPack's header comes with its maintainers' package apache-tvm-ffi, or as libdlpack-dev from 1.0 on.
execute_process(
  COMMAND "${Python_EXECUTABLE}" -c
          "import importlib.util as u; print(*u.find_spec('tvm_ffi').submodule_search_locations)"
  OUTPUT_VARIABLE tvm_ffi_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_path(DLPACK_INCLUDE_DIR dlpack/dlpack.h HINTS "${tvm_ffi_folder}/include" REQUIRED)

# The package holds a small prefix, for programs in other languages. Its one library has both the C and
# the C++ interface, so that the kernels stand once. It hides its CUDA runtime from PyTorch's and others'.
warpmsm_shared_library(warpmsm_all exports_all.map "${PROJECT_SOURCE_DIR}/include/warpmsm/warpmsm.h")
set_target_properties(warpmsm_all PROPERTIES LIBRARY_OUTPUT_DIRECTORY warpmsm/lib
                      INSTALL_RPATH_USE_LINK_PATH OFF INSTALL_RPATH "$ORIGIN")
# A wheel cannot hold the links that a version brings.
set_property(TARGET warpmsm_all PROPERTY VERSION)
set_property(TARGET warpmsm_all PROPERTY SOVERSION)
target_link_options(warpmsm_all PRIVATE LINKER:--enable-new-dtags)
set(pkg_config_file "${CMAKE_CURRENT_BINARY_DIR}/warpmsm/lib/pkgconfig/warpmsm.pc")
warpmsm_write_pkg_config("${pkg_config_file}" warpmsm_all lib include "")

pybind11_add_module(_native NO_EXTRAS binding.cpp point_object.cpp)
target_compile_features(_native PRIVATE cxx_std_20)
target_compile_options(_native PRIVATE -Wall -Wextra -Wshadow)
target_include_directories(_native SYSTEM PRIVATE "${DLPACK_INCLUDE_DIR}")
target_link_libraries(_native PRIVATE warpmsm_all)
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY warpmsm INSTALL_RPATH "$ORIGIN/lib")

if(SKBUILD)
  install(TARGETS _native DESTINATION warpmsm)
  install(TARGETS warpmsm_all DESTINATION warpmsm/lib)
  install(FILES "${pkg_config_file}" DESTINATION warpmsm/lib/pkgconfig)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/include" DESTINATION warpmsm)
  # pip deletes the toolkit that it built with, so a shared runtime goes beside the library. One that
  # the process already has, or that LD_LIBRARY_PATH names, still comes first.
  if(WARPMSM_WITH_CUDA)
    warpmsm_cuda_runtime(runtime runtime_name)
    if(runtime_name MATCHES "\\.so")
      install(FILES "${runtime}" DESTINATION warpmsm/lib RENAME "${runtime_name}")
    endif()
  endif()
else()
  # Makes the package importable from the build tree, for the tests.
  file(GLOB package_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
       warpmsm/*.py warpmsm/_command)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/warpmsm")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_BINARY_DIR}/warpmsm/include" SYMBOLIC)
  foreach(file IN LISTS package_files)
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${file}" "${CMAKE_CURRENT_BINARY_DIR}/${file}"
         SYMBOLIC)
  endforeach()
endif()
