# The ptxas of CUDA 12.8 to 13.2.1 can leave stale values in registers after nested branches
# (NVIDIA's bug 6111901). Its fix changes nearly all of our kernels for Blackwell, and none that were
# compared for older GPUs. So only a fixed ptxas may make machine code from capability 100 up.
# The driver has a ptxas too, and src/cuda/runtime/driver_compiler.hpp has the rule for that one.
set(first_blackwell 100)
set(first_fixed_ptxas 13.2.86)
set(install_nvcc_wheels "pip install 'cuda-toolkit[nvcc,cccl,cudart,crt,nvvm]>=13.2.2,<13.3'")
string(CONCAT how_to_get_fixed_nvcc
  "Install CUDA 13.2 Update 2 or later, which needs driver 580, as with\n"
  "  ${install_nvcc_wheels}\n"
  "Then build in a new folder. If CUDACXX or CMAKE_CUDA_COMPILER is set, it must name that nvcc.")

# Keeps those of a list of capabilities or architectures, such as 90;120a-real, that are Blackwell
# or later.
function(warpmsm_keep_blackwell list)
  set(kept "")
  foreach(architecture IN LISTS ${list})
    string(REGEX MATCH "^[0-9]+" capability "${architecture}")
    if(capability GREATER_EQUAL first_blackwell)
      list(APPEND kept ${architecture})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES kept)
  set(${list} "${kept}" PARENT_SCOPE)
endfunction()

# What an nvcc does for Blackwell: "nothing" before CUDA 12.8, and otherwise "faulty" or "fixed". A
# ptxas that does not tell its version counts as faulty.
function(warpmsm_blackwell_support result nvcc)
  warpmsm_nvcc_fact(known "${nvcc}" capabilities)
  warpmsm_nvcc_fact(ptxas "${nvcc}" ptxas)
  warpmsm_keep_blackwell(known)
  if(NOT known)
    set(${result} nothing PARENT_SCOPE)
  elseif(ptxas VERSION_GREATER_EQUAL first_fixed_ptxas)
    set(${result} fixed PARENT_SCOPE)
  else()
    set(${result} faulty PARENT_SCOPE)
  endif()
endfunction()

# Those of the `nvccs` whose support for Blackwell is the `wanted` one.
function(warpmsm_nvccs_with_support result nvccs wanted)
  set(found "")
  foreach(nvcc IN LISTS nvccs)
    warpmsm_blackwell_support(support "${nvcc}")
    if(support STREQUAL wanted)
      list(APPEND found "${nvcc}")
    endif()
  endforeach()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# The Blackwell architectures that a build by that nvcc must have: those that the builder asked for
# in any way, and those of the `gpus` at hand unless the builder asked for others.
function(warpmsm_blackwell_needed result nvcc gpus)
  warpmsm_architectures_named(named)
  warpmsm_nvcc_fact(implied "${nvcc}" implied_code)
  set(needed ${named} ${implied})
  if(named STREQUAL "" OR named STREQUAL "native")
    list(APPEND needed ${gpus})
  endif()
  warpmsm_keep_blackwell(needed)
  set(${result} "${needed}" PARENT_SCOPE)
endfunction()

function(warpmsm_describe_fault result nvcc)
  warpmsm_nvcc_fact(ptxas "${nvcc}" ptxas)
  if(NOT ptxas)
    set(ptxas "of an unknown version")
  endif()
  set(${result} "${nvcc} runs ptxas ${ptxas}, and those before ${first_fixed_ptxas} miscompile for Blackwell"
      PARENT_SCOPE)
endfunction()

# Ends the build if it must have Blackwell, when that faulty nvcc is the best there is. It does so
# under WARPMSM_CUDA=AUTO too, since pip and Cargo would hide the warning of a CPU-only build.
function(warpmsm_refuse_faulty_nvcc nvcc gpus)
  warpmsm_blackwell_needed(needed "${nvcc}" "${gpus}")
  if(needed)
    list(JOIN needed ", " needed)
    warpmsm_describe_fault(fault "${nvcc}")
    message(FATAL_ERROR
      "warpmsm cannot be built for architecture ${needed}: ${fault}. ${how_to_get_fixed_nvcc} "
      "To do without Blackwell, name only older GPUs, as in CUDAARCHS=90, or set WARPMSM_CUDA to OFF.")
  endif()
endfunction()

# The capabilities from which the default architectures are chosen. It warns if they leave out a
# Blackwell that the builder would expect.
function(warpmsm_trusted_capabilities result nvcc gpus)
  warpmsm_nvcc_fact(trusted "${nvcc}" capabilities)
  warpmsm_blackwell_support(support "${nvcc}")
  set(blackwell_gpus ${gpus})
  warpmsm_keep_blackwell(blackwell_gpus)
  if(support STREQUAL "faulty")
    set(faulty ${trusted})
    warpmsm_keep_blackwell(faulty)
    list(REMOVE_ITEM trusted ${faulty})
    if(NOT gpus)
      warpmsm_describe_fault(fault "${nvcc}")
      message(WARNING "warpmsm: this build leaves out Blackwell, because ${fault}. ${how_to_get_fixed_nvcc}")
    endif()
  elseif(support STREQUAL "nothing" AND blackwell_gpus)
    message(WARNING "warpmsm: ${nvcc} does not know Blackwell, so this machine's Blackwell GPU can run "
                    "this build only with a driver of CUDA 13.3 or later. ${how_to_get_fixed_nvcc}")
  endif()
  set(${result} "${trusted}" PARENT_SCOPE)
endfunction()

# The machine code for Blackwell, such as 100;120a, that this build will hold.
function(warpmsm_blackwell_machine_code result nvcc)
  warpmsm_architectures_named(code)
  list(FILTER code EXCLUDE REGEX "-virtual$")
  list(TRANSFORM code REPLACE "-real$" "")
  warpmsm_nvcc_fact(implied "${nvcc}" implied_code)
  list(APPEND code ${implied})
  warpmsm_keep_blackwell(code)
  set(${result} "${code}" PARENT_SCOPE)
endfunction()
