# Takes the place of cmake/Cuda.cmake: the GPU back end is built, but by the host's compiler.
set(WARPMSM_WITH_CUDA ON)
set(wanted_cuda true)
message(STATUS "warpmsm: the kernels run on the CPU, in the tests' harness")

# Sanitizing the host's code as well would double the time that the build takes.
option(WARPMSM_HARNESS_SANITIZE "Put the harness and the kernels under ASan and UBSan" OFF)
set(harness_sanitizers "")
if(WARPMSM_HARNESS_SANITIZE)
  set(harness_sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all -g1)
endif()

# Has each .cu file of the targets in `folder` compiled as C++.
function(warpmsm_compile_kernels_for_host folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cu$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
      set_source_files_properties("${source}" DIRECTORY "${folder}" PROPERTIES
        LANGUAGE CXX SKIP_UNITY_BUILD_INCLUSION ON
        # Kernels read one buffer as several types, and nvcc is the judge of their warnings. The linker
        # may take any file's copy of an inline function, so the tests' kernels are optimised too.
        COMPILE_OPTIONS "-include;cuda_language.hpp;-fno-strict-aliasing;-w;-O2;${harness_sanitizers}")
    endforeach()
  endforeach()
endfunction()

function(warpmsm_attach_harness)
  # The name is CUDA's, by which the Python tests reach the runtime that the library has loaded.
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  add_library(harness SHARED
    "${here}/block.cpp" "${here}/devices.cpp" "${here}/fiber.cpp" "${here}/memory.cpp"
    "${here}/profile.cpp" "${here}/streams.cpp" "${here}/warp.cpp")
  set_target_properties(harness PROPERTIES
    OUTPUT_NAME cudart SOVERSION 13 LIBRARY_OUTPUT_DIRECTORY tests/harness)
  target_include_directories(harness PUBLIC "${here}/include")
  target_compile_features(harness PRIVATE cxx_std_20)
  target_compile_options(harness PRIVATE -Wall -Wextra -Wshadow -O2 ${harness_sanitizers})
  target_link_options(harness PUBLIC ${harness_sanitizers})

  set_property(TARGET warpmsm_options PROPERTY INTERFACE_COMPILE_FEATURES cxx_std_20)
  target_include_directories(warpmsm_options BEFORE INTERFACE "${here}/include")
  target_link_libraries(warpmsm_options INTERFACE harness)
  if(TARGET mock_driver)  # It looks up the runtime's calls by name, which the linker cannot see.
    target_link_options(mock_driver PRIVATE LINKER:--no-as-needed)
  endif()
  warpmsm_compile_kernels_for_host("${PROJECT_SOURCE_DIR}/src")
  warpmsm_compile_kernels_for_host("${PROJECT_SOURCE_DIR}/tests")
endfunction()

# By then every target is defined.
cmake_language(DEFER CALL warpmsm_attach_harness)
