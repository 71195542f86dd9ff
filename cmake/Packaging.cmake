# What CMake's install and the wheel share.

# Writes a warpmsm.pc that finds everything from its own place, which is pkgconfig/ in the folder of
# libraries. `needs` is what a static link adds.
function(warpmsm_write_pkg_config file library library_folder include_folder needs)
  file(RELATIVE_PATH prefix_from_here "/${library_folder}/pkgconfig" "/")
  string(REGEX REPLACE "/$" "" prefix_from_here "${prefix_from_here}")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/warpmsm.pc.in" "${file}" @ONLY)
endfunction()

# The file of the CUDA runtime that this build links, and the name by which a linker or loader asks for it.
function(warpmsm_cuda_runtime file name)
  string(TOUPPER "${CMAKE_CUDA_RUNTIME_LIBRARY}" kind)
  string(REGEX MATCH "^[0-9]+" major "${CMAKE_CUDA_COMPILER_VERSION}")
  set(wanted libcudart_static.a)
  if(kind STREQUAL "SHARED")
    set(wanted "libcudart.so.${major}")
  endif()
  find_library(found "${wanted}" REQUIRED NO_CACHE
               HINTS ${cuda_wheel_libraries} ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
  file(REAL_PATH "${found}" found)
  set(${file} "${found}" PARENT_SCOPE)
  set(${name} "${wanted}" PARENT_SCOPE)
endfunction()
