find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m pybind11 --cmakedir
                OUTPUT_VARIABLE pybind11_hint OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(pybind11 CONFIG REQUIRED HINTS "${pybind11_hint}")

pybind11_add_module(_native NO_EXTRAS binding.cpp)
target_link_libraries(_native PRIVATE warpmsm_static)
# PyTorch and others bring CUDA runtimes of their own, which must not meet this one.
target_link_options(_native PRIVATE "LINKER:--exclude-libs,ALL")
set_target_properties(_native PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY warpmsm INSTALL_RPATH_USE_LINK_PATH ON)

if(SKBUILD)
  install(TARGETS _native DESTINATION warpmsm)
else()
  # Makes the package importable from the build tree, for the tests.
  file(GLOB package_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" warpmsm/*.py)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/warpmsm")
  foreach(file IN LISTS package_files)
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${file}" "${CMAKE_CURRENT_BINARY_DIR}/${file}"
         SYMBOLIC)
  endforeach()
endif()
