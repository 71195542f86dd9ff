# find_package(warpmsm) gives warpmsm::warpmsm and warpmsm::warpmsm_c. The component mpi adds
# warpmsm::mpi, which is a header over the project's own MPI.
include("${CMAKE_CURRENT_LIST_DIR}/warpmsmTargets.cmake")

if("mpi" IN_LIST warpmsm_FIND_COMPONENTS)
  find_package(MPI QUIET COMPONENTS CXX)
  set(warpmsm_mpi_FOUND ${MPI_FOUND})
  if(MPI_FOUND AND NOT TARGET warpmsm::mpi)
    add_library(warpmsm::mpi INTERFACE IMPORTED)
    target_link_libraries(warpmsm::mpi INTERFACE warpmsm::warpmsm MPI::MPI_CXX)
  endif()
endif()

foreach(component IN LISTS warpmsm_FIND_COMPONENTS)
  if(warpmsm_FIND_REQUIRED_${component} AND NOT warpmsm_${component}_FOUND)
    set(warpmsm_FOUND FALSE)
    set(warpmsm_NOT_FOUND_MESSAGE
        "'${component}' is not available: the only component is mpi, and it needs an MPI for C++")
  endif()
endforeach()
