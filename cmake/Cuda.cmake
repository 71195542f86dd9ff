# Finds nvcc and enables CUDA, or settles for a CPU-only build. Sets WARPMSM_WITH_CUDA.
#
# The machine's own nvcc comes first, then that of NVIDIA's Python wheels.

set(WARPMSM_CUDA "AUTO" CACHE STRING "Build the GPU back end: ON, OFF, or AUTO if nvcc is found")

function(warpmsm_reject_old_nvcc result candidate)
  execute_process(COMMAND "${candidate}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
  if(NOT banner MATCHES "release ([0-9]+)" OR CMAKE_MATCH_1 LESS 13)
    message(STATUS "warpmsm: passing over ${candidate}, which is older than CUDA 13")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

function(warpmsm_find_nvcc)
  find_program(nvcc nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda
               PATH_SUFFIXES bin VALIDATOR warpmsm_reject_old_nvcc NO_CACHE)
  if(NOT nvcc)
    find_package(Python QUIET COMPONENTS Interpreter)
    execute_process(
      COMMAND "${Python_EXECUTABLE}" -c "import nvidia.cu13 as c; print(*c.__path__, sep=';')"
      OUTPUT_VARIABLE wheel_roots OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    find_program(nvcc nvcc PATHS ${wheel_roots} PATH_SUFFIXES bin NO_DEFAULT_PATH NO_CACHE)
  endif()
  if(nvcc)
    set(CMAKE_CUDA_COMPILER "${nvcc}" CACHE FILEPATH "The CUDA compiler")
  endif()
endfunction()

# The wheels have lib/ where nvcc looks for lib64/, and no unversioned libcudart.so.
function(warpmsm_mend_wheel_layout nvcc)
  cmake_path(GET nvcc PARENT_PATH bin)
  cmake_path(GET bin PARENT_PATH root)
  if(EXISTS "${root}/lib/libcudart.so.13" AND NOT EXISTS "${root}/lib64")
    set(links "${PROJECT_BINARY_DIR}/cuda-links")
    file(MAKE_DIRECTORY "${links}")
    file(CREATE_LINK "${root}/lib/libcudart.so.13" "${links}/libcudart.so" SYMBOLIC)
    set(ENV{LIBRARY_PATH} "${root}/lib:${links}:$ENV{LIBRARY_PATH}")  # For CMake's compiler test.
    set(cuda_wheel_libraries "${root}/lib" "${links}" PARENT_SCOPE)
  endif()
endfunction()

set(WARPMSM_WITH_CUDA OFF)
if(WARPMSM_CUDA)
  if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
    warpmsm_find_nvcc()
  endif()
  if(CMAKE_CUDA_COMPILER OR DEFINED ENV{CUDACXX})
    set(WARPMSM_WITH_CUDA ON)
  elseif(NOT WARPMSM_CUDA STREQUAL "AUTO")
    message(FATAL_ERROR "WARPMSM_CUDA is ON, but no nvcc of CUDA 13 or later was found")
  else()
    message(WARNING "warpmsm: no nvcc of CUDA 13 or later was found, so this build is CPU-only")
  endif()
else()
  message(STATUS "warpmsm: WARPMSM_CUDA is OFF, so this build is CPU-only")
endif()

if(WARPMSM_WITH_CUDA)
  # Machine code for Ampere, Ada and Hopper. The driver compiles the PTX for Turing and Blackwell.
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    set(CMAKE_CUDA_ARCHITECTURES "75-virtual;80-real;90" CACHE STRING "The GPUs to build for")
  endif()
  if(CMAKE_CUDA_COMPILER)
    warpmsm_mend_wheel_layout("${CMAKE_CUDA_COMPILER}")
  else()
    warpmsm_mend_wheel_layout("$ENV{CUDACXX}")
  endif()
  enable_language(CUDA)
  if(CMAKE_VERSION VERSION_LESS 3.25.2)  # Debian 12's does not know that nvcc has C++20.
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
    list(APPEND CMAKE_CUDA_COMPILE_FEATURES cuda_std_20)
  endif()
  message(STATUS "warpmsm: building for CUDA architectures ${CMAKE_CUDA_ARCHITECTURES}")
endif()
