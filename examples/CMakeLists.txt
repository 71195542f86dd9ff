# Also a project of its own, against an installed warpmsm:
#
#     cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.16)
project(warpmsm_examples LANGUAGES CXX)

if(NOT TARGET warpmsm::warpmsm)
  find_package(warpmsm REQUIRED)
endif()

add_executable(kzg_commit kzg_commit.cpp)
target_link_libraries(kzg_commit PRIVATE warpmsm::warpmsm)
