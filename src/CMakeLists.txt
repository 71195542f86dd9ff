find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# nlohmann-json reads KZG setups in JSON. It comes from its Python package, or from the system.
find_package(Python QUIET COMPONENTS Interpreter)
execute_process(COMMAND "${Python_EXECUTABLE}" -c "import nlohmann_json as j; print(*j.__path__)"
                OUTPUT_VARIABLE json_package OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_path(NLOHMANN_JSON_INCLUDE_DIR nlohmann/json.hpp HINTS "${json_package}/include")

# How to compile anything that sees the library's insides.
add_library(warpmsm_options INTERFACE)
target_include_directories(warpmsm_options INTERFACE
  . "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/generated")
target_compile_features(warpmsm_options INTERFACE cxx_std_20)
target_compile_options(warpmsm_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow>"
  # Packing carry chains into vectors doubles the compile time and gains nothing.
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-tree-slp-vectorize>"
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-expand=400>"  # A fifth more memory saves 6% of the time.
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>")
target_link_libraries(warpmsm_options INTERFACE Threads::Threads)

# These instantiate the templates for some groups at a time. The rest is compiled once in all.
set(host_templates core/group_of.cpp host/cpu/cpu_backend.cpp host/cpu/lanes/ifma_kernels.cpp)
set(reference_templates host/reference/reference_backend.cpp)
set(kernel_templates cuda/bases/import_kernels.cu cuda/msm/bucket_kernels.cu cuda/msm/digit_kernels.cu
                     cuda/msm/integer_kernels.cu cuda/mul/mul_kernels.cu cuda/ntt/field_kernels.cu)
set(tensor_templates cuda/msm/tensor_kernels.cu)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp *.cu)
list(REMOVE_ITEM sources ${host_templates} ${reference_templates} ${kernel_templates} ${tensor_templates}
     cuda/without_cuda.cpp)

if(NLOHMANN_JSON_INCLUDE_DIR)
  list(REMOVE_ITEM sources io/without_json.cpp)
  set_source_files_properties(io/kzg_json.cpp PROPERTIES
    INCLUDE_DIRECTORIES "${NLOHMANN_JSON_INCLUDE_DIR}" SKIP_UNITY_BUILD_INCLUSION ON)
else()
  message(STATUS "warpmsm: nlohmann-json was not found, so KZG setups in JSON will be refused")
  list(REMOVE_ITEM sources io/kzg_json.cpp)
endif()

if(WARPMSM_WITH_CUDA)
  target_compile_features(warpmsm_options INTERFACE cuda_std_20)
  # nvcc compresses only PTX unless it is told. Its default method suits every driver that its toolkit
  # allows. --compress-mode=size would need driver 550 with CUDA 12, and a twelfth more time.
  target_compile_options(warpmsm_options INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:-Xfatbin=--compress-all>")
  target_include_directories(warpmsm_options SYSTEM INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}>")
  target_link_directories(warpmsm_options INTERFACE ${cuda_wheel_libraries})
else()
  list(FILTER sources EXCLUDE REGEX ^cuda/)
  list(APPEND sources cuda/without_cuda.cpp)
  set(kernel_templates "")
  set(tensor_templates "")
endif()

# The whole library with nothing hidden, for the tests and the benchmarks. It is also the static C library.
add_library(warpmsm_static STATIC ${sources})
target_link_libraries(warpmsm_static PUBLIC warpmsm_options PRIVATE ZLIB::ZLIB ${CMAKE_DL_LIBS})
# Most of each file's time goes to the same headers.
set_target_properties(warpmsm_static PROPERTIES UNITY_BUILD ${WARPMSM_UNITY} UNITY_BUILD_BATCH_SIZE 24)
warpmsm_instantiate_templates()
warpmsm_join_sources(warpmsm_static "${CMAKE_CURRENT_BINARY_DIR}" cu)

# What users link. Each holds the CUDA runtime, so they need no CUDA toolkit.
function(warpmsm_shared_library name exports)
  add_library(${name} SHARED ${ARGN})
  add_library(warpmsm::${name} ALIAS ${name})
  target_link_libraries(${name} PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,warpmsm_static>")
  target_link_options(${name} PRIVATE
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/${exports}" "LINKER:--no-undefined"
    "LINKER:-z,nodelete")  # Idle threads of the pool may outlive a dlclose.
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  set_target_properties(${name} PROPERTIES
    LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
    INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

warpmsm_shared_library(warpmsm exports.map "${PROJECT_SOURCE_DIR}/include/warpmsm/warpmsm.hpp")
target_compile_features(warpmsm INTERFACE cxx_std_17)
# Options grows, so a C++ program keeps to the binary that it was built against.
set_target_properties(warpmsm PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
warpmsm_shared_library(warpmsm_c exports_c.map "${PROJECT_SOURCE_DIR}/include/warpmsm/warpmsm.h")

if(WARPMSM_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX GLOBAL)
  add_library(warpmsm_mpi INTERFACE)
  add_library(warpmsm::mpi ALIAS warpmsm_mpi)
  target_link_libraries(warpmsm_mpi INTERFACE warpmsm MPI::MPI_CXX)
endif()
