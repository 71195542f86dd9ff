# shellcheck shell=bash
# Set-up shared by the scripts, which source it. All but system packages goes under build/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# A command that runs a CUDA program where there is no GPU, such as a simulator.
read -ra launcher <<<"${WARPMSM_LAUNCHER:-}"

# Whether there is a GPU from Turing on, with a driver for the CUDA that will be used: the machine's
# own CUDA 12 if it has that and the GPU is older than Blackwell, and otherwise 13.
has_gpu() {
  local driver=580
  if PATH=$PATH:/usr/local/cuda/bin nvcc --version 2>/dev/null | grep -q 'release 12\.[4-9]'; then
    driver=525
  fi
  nvidia-smi --query-gpu=compute_cap,driver_version --format=csv,noheader 2>/dev/null |
    awk -F, -v driver=$driver '
      $1 + 0 >= 7.5 && $2 + 0 >= ($1 + 0 < 10 ? driver : 580) { found = 1 } END { exit !found }'
}

# need PACKAGE CHECK...: installs the Debian package unless the check already passes.
need() {
  local package=$1 as_root=()
  shift
  "$@" &>/dev/null && return
  if ! command -v apt-get >/dev/null; then
    echo "Please install your distribution's equivalent of Debian's $package, and run this again." >&2
    exit 1
  fi
  echo "Installing $package"
  ((EUID == 0)) || as_root=(sudo)
  mkdir -p build
  # Scripts may run side by side, and apt fails if another is at work.
  flock build/apt.lock "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    sh -c "apt-get update -qq && apt-get install -qq $package" >/dev/null
}

has_header() { g++ -E -x c++ -include "$1" /dev/null; }

# For the sanitizers and libFuzzer.
need_clang() {
  need clang-19 clang++-19 --version
  need libclang-rt-19-dev test -d "$(clang++-19 -print-resource-dir)/include/fuzzer"
}

# It judges the prover's proofs.
need_snarkjs() {
  need npm npm --version
  npm install --silent --prefix build/snarkjs snarkjs@0.7.6
  PATH=$PATH:$PWD/build/snarkjs/node_modules/.bin
}

# enter_venv FOLDER: a compiler, and an active Python environment that can build a module.
enter_venv() {
  need g++ g++ --version
  need zlib1g-dev has_header zlib.h
  need python3-venv python3 -c 'import ensurepip'
  need python3-dev test -f "$(python3 -c 'import sysconfig as s; print(s.get_path("include"))')/Python.h"
  [[ -x $1/bin/pip ]] || python3 -m venv "$1"
  export VIRTUAL_ENV=$PWD/$1 PATH=$PWD/$1/bin:$PATH
}

# The architecture of the GPU at hand; otherwise sm_90, with its PTX.
choose_architecture() {
  if ((${#launcher[@]} == 0)) && has_gpu; then
    export CUDAARCHS=${CUDAARCHS:-native}
  else
    export CUDAARCHS=${CUDAARCHS:-90}
  fi
}

# builds_for_blackwell [CMAKE_OPTION...]: whether that build has an architecture from 100 up. One
# that names none is for the GPUs at hand from Turing on, or with none for every family.
builds_for_blackwell() {
  local architectures=${CUDAARCHS:-} option
  for option; do
    [[ $option != *CMAKE_CUDA_ARCHITECTURES*=* ]] || architectures=${option#*=}
  done
  if [[ ${architectures:-native} == native ]]; then
    architectures=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null |
      awk '$1 + 0 >= 7.5 { print $1 * 10 }') || architectures=
  fi
  [[ ${architectures:-all} =~ all|[0-9]{3} ]]
}

# install_build_tools [CMAKE_OPTION...]: the counted figures are those of CUDA 13.0, which
# miscompiles for Blackwell, and does not compile against glibc 2.42 or later.
# shellcheck disable=SC2120 # Only scripts/install has options to pass.
install_build_tools() {
  local glibc cuda='==13.0.*'
  glibc=$(getconf GNU_LIBC_VERSION)
  if ((${glibc#glibc 2.} >= 42)) || builds_for_blackwell "$@"; then
    cuda='>=13.2.2,<13.3'
  fi
  pip install --quiet --requirement scripts/requirements.txt \
    "cuda-toolkit[nvcc,cccl,cudart,crt,nvvm]$cuda"
}

# Everything that builds the presets that have no CUDA.
enter_host_toolchain() {
  enter_venv build/venv
  need libgtest-dev has_header gtest/gtest.h
  need libopenmpi-dev mpicxx --version
  pip install --quiet --requirement scripts/requirements.txt
  if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_CUDA_COMPILER_LAUNCHER=ccache
  fi
}

# The same with nvcc, for every preset.
enter_toolchain() {
  enter_host_toolchain
  choose_architecture
  install_build_tools
  PATH=$PATH:$(python -c 'import nvidia.cu13 as c; print(c.__path__[0])')/bin
}

# Sets `simulator` to the folder of ptxsim, which is no part of this project, and `ptxsim` to its
# command. Where it is not found, the command is empty.
# shellcheck disable=SC2034 # The caller reads both.
find_ptxsim() {
  simulator=$(realpath --canonicalize-missing "${PTXSIM_HOME:-../shared/ptxsim}")
  ptxsim=()
  if [[ -x $simulator/ptxsim ]]; then
    ptxsim=("$simulator/ptxsim" --fail-on-leak)
  elif [[ ${PTXSIM_HOME:-} ]]; then
    echo "PTXSIM_HOME is $PTXSIM_HOME, which holds no ptxsim." >&2
    exit 1
  fi
}

# code_in PAGE LANGUAGE: the page's code in that language.
code_in() { sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/\`\`\`/!p}" "$1"; }

# build PRESET [CMAKE_OPTION...]
build() {
  cmake --preset "$@" --log-level=WARNING ${CUDAARCHS:+"-DCMAKE_CUDA_ARCHITECTURES=$CUDAARCHS"} >/dev/null
  cmake --build --preset "$1" --parallel "$(nproc)"
}
