# Chooses the GPUs to build for. A capability is a number such as 86, for compute capability 8.6.
# Machine code runs on its own family (the same tens) from its own capability up. PTX runs on every
# later GPU, but the driver must first compile it, which takes seconds for each group and fails if
# the toolkit is newer than the driver.
set(oldest_capability 75)

# Those of this machine's GPUs that warpmsm supports, in rising order.
function(warpmsm_capabilities_at_hand result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE listing RESULT_VARIABLE status ERROR_QUIET TIMEOUT 30)
  set(found "")
  if(status EQUAL 0)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" found "${listing}")
    string(REPLACE "." "" found "${found}")
  endif()
  warpmsm_keep_supported(found)
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# What the builder asked for, such as 80;90-real or native; or empty.
function(warpmsm_architectures_named result)
  set(${result} "$ENV{CUDAARCHS}" PARENT_SCOPE)
  if(DEFINED CMAKE_CUDA_ARCHITECTURES)
    set(${result} "${CMAKE_CUDA_ARCHITECTURES}" PARENT_SCOPE)
  endif()
endfunction()

# The capabilities in that which warpmsm supports, in rising order.
function(warpmsm_capabilities_named result)
  warpmsm_architectures_named(named)
  string(REGEX MATCHALL "[0-9]+" found "${named}")
  warpmsm_keep_supported(found)
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(warpmsm_keep_supported list)
  set(kept "")
  foreach(capability IN LISTS ${list})
    if(capability GREATER_EQUAL oldest_capability AND NOT capability IN_LIST kept)
      list(APPEND kept ${capability})
    endif()
  endforeach()
  list(SORT kept COMPARE NATURAL)
  set(${list} "${kept}" PARENT_SCOPE)
endfunction()

# The newest of the `known` capabilities that is not above the GPU's.
function(warpmsm_nearest_capability result known gpu)
  foreach(capability IN LISTS known)
    if(capability LESS_EQUAL gpu)
      set(${result} ${capability} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# A value for CMAKE_CUDA_ARCHITECTURES: machine code for each GPU at hand, or with none for the first
# of each family, and PTX for the oldest of them.
function(warpmsm_choose_architectures result known gpus)
  set(chosen "")
  foreach(gpu IN LISTS gpus)
    warpmsm_nearest_capability(nearest "${known}" ${gpu})
    list(APPEND chosen ${nearest})
  endforeach()
  if(NOT chosen)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
      list(REMOVE_ITEM known 110)  # That family is Jetson Thor, whose GPU is part of an Arm chip.
    endif()
    set(last_family 0)
    foreach(capability IN LISTS known)
      math(EXPR family "${capability} / 10")
      if(family GREATER last_family)
        list(APPEND chosen ${capability})
        set(last_family ${family})
      endif()
    endforeach()
  endif()
  list(REMOVE_DUPLICATES chosen)
  list(POP_FRONT chosen with_ptx)
  list(TRANSFORM chosen APPEND -real)
  set(${result} ${with_ptx} ${chosen} PARENT_SCOPE)
endfunction()

# nvcc's --generate-code options for a list such as CMAKE_CUDA_ARCHITECTURES, where source is the same
# for every architecture. CMake would have nvcc turn the source into PTX once for each, which is most of
# its time. Here machine code comes from the nearest older PTX that is wanted anyway. The result is
# empty for a list with other words than numbers, such as "native". A further argument names a
# capability at which the source does change, and the first from there on then has PTX of its own.
function(warpmsm_shared_code_options result architectures)
  set(${result} "" PARENT_SCOPE)
  list(SORT architectures COMPARE NATURAL)
  set(sources "")
  foreach(architecture IN LISTS architectures)
    if(NOT architecture MATCHES "^([0-9]+)(-real|-virtual)?$")
      return()
    endif()
    set(capability ${CMAKE_MATCH_1})
    set(kind "${CMAKE_MATCH_2}")
    if(ARGC GREATER 2 AND sources AND source LESS ARGV2 AND capability GREATER_EQUAL ARGV2
       AND kind STREQUAL "-real")
      set(kind "")
    endif()
    if(NOT sources OR NOT kind STREQUAL "-real")
      set(source ${capability})
      list(APPEND sources ${source})
    endif()
    if(NOT kind STREQUAL "-real")
      list(APPEND codes_${source} compute_${capability})
    endif()
    if(NOT kind STREQUAL "-virtual")
      list(APPEND codes_${source} sm_${capability})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES sources)
  set(options "")
  foreach(source IN LISTS sources)
    list(JOIN codes_${source} "," codes)
    list(APPEND options "--generate-code=arch=compute_${source},code=[${codes}]")
  endforeach()
  set(${result} "${options}" PARENT_SCOPE)
endfunction()

function(warpmsm_share_front_end target)
  warpmsm_shared_code_options(options "${CMAKE_CUDA_ARCHITECTURES}" ${ARGN})
  if(options)
    set_target_properties(${target} PROPERTIES CUDA_ARCHITECTURES OFF)
    foreach(option IN LISTS options)
      string(REPLACE "," "$<COMMA>" option "${option}")
      target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${option}>")
    endforeach()
  endif()
endfunction()
