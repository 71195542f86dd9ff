option(WARPMSM_BENCH_SPPARK "Run sppark beside warpmsm; needs cargo and an x86-64 CPU" OFF)
option(WARPMSM_BENCH_CPU_PEERS "Run gnark-crypto, blst, arkworks and mcl too; needs go and cargo" OFF)
find_package(benchmark REQUIRED)

add_executable(warpmsm_bench chain_table.cpp cpu_tables.cpp finish.cpp host_operations.cpp indexed.cpp main.cpp msm.cpp mul.cpp ntt.cpp workload.cpp)
target_link_libraries(warpmsm_bench PRIVATE warpmsm_chain_baselines warpmsm_oracle benchmark::benchmark ${CMAKE_DL_LIBS})

if(WARPMSM_BENCH_CPU_PEERS)
  add_subdirectory(cpu_peers)
endif()

if(WARPMSM_WITH_CUDA)
  target_sources(warpmsm_bench PRIVATE card.cu gpu_operations.cu)
  # The host field checks the results there. nvcc warns that it could not run on the device.
  set_source_files_properties(gpu_operations.cu PROPERTIES COMPILE_OPTIONS -diag-suppress=20011,20014)
  if(WARPMSM_BENCH_SPPARK)
    add_subdirectory(sppark)
  endif()
endif()
