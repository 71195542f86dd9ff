# Also a project of its own, against an installed warpmsm:
#
#     cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.16)
project(warpmsm_examples LANGUAGES CXX)

if(NOT TARGET warpmsm::warpmsm)
  find_package(warpmsm REQUIRED OPTIONAL_COMPONENTS mpi)
endif()

add_executable(kzg_commit kzg_commit.cpp)
target_link_libraries(kzg_commit PRIVATE warpmsm::warpmsm)

if(TARGET warpmsm::mpi)
  add_executable(mpi_witness mpi_witness.cpp)
  target_link_libraries(mpi_witness PRIVATE warpmsm::mpi)
endif()

if(CMAKE_CUDA_COMPILER_LOADED)
  add_executable(interpolate_and_commit interpolate_and_commit.cu)
  target_link_libraries(interpolate_and_commit PRIVATE warpmsm::warpmsm)
  # Linked as C++, it is told where the runtime of an nvcc from pip lies.
  set_target_properties(interpolate_and_commit PROPERTIES LINKER_LANGUAGE CXX)
endif()
