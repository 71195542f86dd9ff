# The folders follow those of src/. programs/ has each test program's main, which names its devices.
if(CMAKE_CROSSCOMPILING)
  add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL SYSTEM)
else()
  find_package(GTest REQUIRED)
endif()

add_library(msm_fixture OBJECT support/msm_fixture.cpp)
target_link_libraries(msm_fixture PUBLIC warpmsm_oracle GTest::gtest)
target_compile_options(msm_fixture PRIVATE -O1)

# Tests compile slowly, and spend little time in their own code.
function(warpmsm_compile_quickly target level)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${level}>")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WARPMSM_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${target} PUBLIC msm_fixture)
endfunction()

# What the CPU back end does in its own way. These also run under sanitizers and on other processors.
add_executable(cpu_tests
  host/cpu/lanes_test.cpp
  host/cpu/methods_test.cpp
  host/cpu/ntt_test.cpp
  host/cpu/pair_adder_test.cpp
  host/cpu/short_rows_test.cpp
  host/cpu/subset_sums_test.cpp
  math/field/field_test.cpp
  math/lanes/lane_fp_test.cpp
  programs/cpu_tests.cpp
  util/thread_pool_test.cpp
)
warpmsm_compile_quickly(cpu_tests -O1)
add_test(NAME cpu_tests COMMAND cpu_tests)

# What is true of every back end.
add_library(common_tests OBJECT
  api/c_api_test.cpp
  api/domain_test.cpp
  api/groups_test.cpp
  api/indexed_test.cpp
  api/lifetime_test.cpp
  api/msm_test.cpp
  api/mul_test.cpp
  api/points_test.cpp
  api/table_test.cpp
  core/sharded_test.cpp
  groth16/prover_test.cpp
)
target_compile_definitions(common_tests PRIVATE WARPMSM_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
warpmsm_compile_quickly(common_tests -O0)

add_library(math_tests OBJECT
  host/cpu/row_cost_test.cpp
  host/cpu/traits_test.cpp
  math/curve/chain_test.cpp
  math/curve/curve_test.cpp
  math/field/portable_limbs_test.cpp
  math/scalar/digits_test.cpp
  math/scalar/glv_test.cpp
)
warpmsm_compile_quickly(math_tests -O1)
target_link_libraries(math_tests PRIVATE warpmsm_chain_baselines)

add_executable(host_tests
  api/arguments_test.cpp
  groth16/blinding_test.cpp
  io/tuning_file_test.cpp
  plan/bucket_set_test.cpp
  plan/mul_planner_test.cpp
  plan/planner_test.cpp
  plan/row_classes_test.cpp
  plan/row_waves_test.cpp
  plan/short_rows_planner_test.cpp
  plan/subset_planner_test.cpp
  plan/tuner_test.cpp
  programs/host_tests.cpp
  util/cores_test.cpp
  util/random_stream_test.cpp
  util/sample_test.cpp
)
warpmsm_compile_quickly(host_tests -O1)
target_link_libraries(host_tests PRIVATE common_tests math_tests warpmsm_chain_baselines)
target_link_options(host_tests PRIVATE LINKER:--wrap=getentropy)
add_test(NAME host_tests COMMAND host_tests)

if(WARPMSM_WITH_CUDA)
  add_executable(device_tests
    api/tune_test.cpp
    cuda/bases/subset_sums_test.cpp
    cuda/field/arithmetic_test.cu
    cuda/msm/edwards_form_test.cpp
    cuda/msm/gpu_methods_test.cpp
    cuda/msm/pipeline_test.cpp
    cuda/ntt/in_place_test.cpp
    cuda/runtime/allocation_test.cpp
    cuda/runtime/driver_compiler_test.cpp
    cuda/runtime/gpu_input_test.cpp
    cuda/runtime/host_calls_test.cpp
    cuda/runtime/memory_test.cpp
    cuda/runtime/runtime_test.cpp
    cuda/self_test_test.cpp
    programs/device_tests.cpp
  )
  warpmsm_compile_quickly(device_tests -O0)
  target_link_libraries(device_tests PRIVATE common_tests)
  foreach(call Malloc MallocHost MemcpyAsync EventCreateWithFlags EventRecord EventQuery EventSynchronize
               StreamSynchronize)
    target_link_options(device_tests PRIVATE LINKER:--wrap=cuda${call})
  endforeach()
  add_test(NAME device_tests COMMAND device_tests)
  set_tests_properties(device_tests PROPERTIES SKIP_RETURN_CODE 77)

  add_library(mock_driver SHARED cuda/runtime/mock_driver.cpp)
  target_link_libraries(mock_driver PRIVATE warpmsm_options ${CMAKE_DL_LIBS})
  set_target_properties(mock_driver PROPERTIES
    OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY mock_driver CXX_VISIBILITY_PRESET default)
endif()

if(TARGET warpmsm::mpi)
  add_executable(mpi_tests api/mpi_test.cpp)
  warpmsm_compile_quickly(mpi_tests -O0)
  target_link_libraries(mpi_tests PRIVATE MPI::MPI_CXX)
endif()
