# What an nvcc says of itself. Each one is asked once, however often the answers are wanted.

# The builder's own options for nvcc, from where CMake will take them.
function(warpmsm_nvcc_flags result)
  set(flags "$ENV{CUDAFLAGS}")
  if(DEFINED CMAKE_CUDA_FLAGS)
    set(flags "${CMAKE_CUDA_FLAGS}")
  endif()
  string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
  separate_arguments(flags NATIVE_COMMAND "${flags} ${CMAKE_CUDA_FLAGS_${build_type}}")
  if(NOT "$ENV{CUDAHOSTCXX}" STREQUAL "")
    list(APPEND flags -ccbin "$ENV{CUDAHOSTCXX}")
  elseif(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND flags -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# Gives one of these facts, which is empty if that nvcc does not tell it:
#   release       Its CUDA, such as 13.0.
#   capabilities  Those that it can make machine code for and warpmsm supports, in rising order.
#   ptxas         The version of the ptxas that it runs, such as 13.0.88.
#   implied_code  The machine code, such as 90;100a, that it makes when it is given no list of
#                 numbers: for "native", "all" or "all-major", and for the builder's own options.
function(warpmsm_nvcc_fact result nvcc fact)
  get_property(asked GLOBAL PROPERTY "warpmsm ${fact} of ${nvcc}" SET)
  if(NOT asked)
    warpmsm_ask_nvcc("${nvcc}")
  endif()
  get_property(answer GLOBAL PROPERTY "warpmsm ${fact} of ${nvcc}")
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

function(warpmsm_ask_nvcc nvcc)
  execute_process(COMMAND "${nvcc}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
  set(release "")
  if(banner MATCHES "release ([0-9]+\\.[0-9]+)")
    set(release ${CMAKE_MATCH_1})
  endif()

  execute_process(COMMAND "${nvcc}" --list-gpu-code OUTPUT_VARIABLE listing ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" capabilities "${listing}")
  warpmsm_keep_supported(capabilities)

  warpmsm_dry_run(steps "${nvcc}")
  warpmsm_ptxas_version(ptxas "${nvcc}" "${steps}")
  string(REGEX MATCHALL "ptxas [^\n]*-arch=sm_[0-9]+[af]?" implied_code "${steps}")
  list(TRANSFORM implied_code REPLACE ".*-arch=sm_" "")

  foreach(fact release capabilities ptxas implied_code)
    set_property(GLOBAL PROPERTY "warpmsm ${fact} of ${nvcc}" "${${fact}}")
  endforeach()
endfunction()

# The variables that an nvcc would set, and the commands that it would run, to compile a file.
function(warpmsm_dry_run result nvcc)
  warpmsm_nvcc_flags(flags)
  warpmsm_architectures_named(named)
  if(named MATCHES "^(native|all|all-major)$")
    list(APPEND flags -arch=${named})
  endif()
  execute_process(COMMAND "${nvcc}" --dryrun ${flags} -c -x cu /dev/null
                  OUTPUT_VARIABLE steps ERROR_VARIABLE steps)
  set(${result} "${steps}" PARENT_SCOPE)
endfunction()

# nvcc runs the first ptxas on a PATH of its own making. That need not be the one beside it, since
# nvcc may be a wrapper, nor be of the same version. An nvcc that fails before it lists any `steps`, as
# it does without a host compiler, builds nothing, and the ptxas beside it serves to word the error.
function(warpmsm_ptxas_version result nvcc steps)
  if(steps MATCHES "#\\$ PATH=([^\n]*)")
    set(path "${CMAKE_MATCH_1}")
  elseif(steps MATCHES "#\\$ ")
    set(path "$ENV{PATH}")
  else()
    cmake_path(GET nvcc PARENT_PATH path)
  endif()
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env "PATH=${path}" ptxas --version
                  OUTPUT_VARIABLE banner ERROR_QUIET)
  set(${result} "" PARENT_SCOPE)
  if(banner MATCHES ", V([0-9]+\\.[0-9]+\\.[0-9]+)")
    set(${result} ${CMAKE_MATCH_1} PARENT_SCOPE)
  endif()
endfunction()
