"""Reads what the headers in src/math/groups/ declare, by compiling a program that prints it."""

import json
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Each value is a list: of two integers for an element of Fp2, and otherwise of one.
Constants = dict[str, list[int]]

NAMES = (
    "Base::kModulus Base::kNonResidue Base::kMinusUSquared Scalar::kModulus Scalar::kNormA "
    "Scalar::kNormB kDegree kB kD kGeneratorX kGeneratorY kHasGlv kCubeRoot kSubgroupTest kSeed "
    "kEndomorphismX kEndomorphismY kHasEdwardsImage kEdwardsS kEdwardsF kSlopeOfT kSlopeOf2T"
)
SUBGROUP_TESTS = ("kNotNeeded", "kByPairing", "kByHalving", "kByGlv", "kBls12", "kBn", "kBw6")

PROGRAM = r"""
#include <cstdio>

#include "math/groups/all_groups.hpp"
using namespace warpmsm::math;

template <class T>
void print(const T& value) {
  if constexpr (requires { value.c1; }) {
    print(value.c0), std::printf(","), print(value.c1);
  } else if constexpr (requires { value.words; }) {
    std::printf("\"");
    for (int i = T::kWords; i-- > 0;) std::printf("%08x", value[i]);
    std::printf("\"");
  } else {
    std::printf("\"%x\"", static_cast<unsigned>(value));
  }
}

#define PRINT(NAME)                                                              \
  if constexpr (requires { G::NAME; }) {                                         \
    std::printf(",\"" #NAME "\":["), print(G::NAME), std::printf("]");           \
  }

template <class G>
void print_group() {
  std::printf("{\"\":[]");
  EACH_NAME
  std::printf("}\n");
}
"""


def read_declared(groups: list[str]) -> list[Constants]:
    program = PROGRAM.replace("EACH_NAME", " ".join(f"PRINT({name})" for name in NAMES.split()))
    for number, name in enumerate(SUBGROUP_TESTS):
        program += f"static_assert(SubgroupTest::{name} == SubgroupTest{{{number}}});\n"
    program += f"int main() {{ {' '.join(f'print_group<{group}>();' for group in groups)} }}"
    with tempfile.TemporaryDirectory() as folder:
        printer = Path(folder) / "printer"
        compiler = ["c++", "-std=c++20", f"-I{ROOT}/src", "-xc++", "-", "-o", str(printer)]
        subprocess.run(compiler, input=program, text=True, check=True)
        lines = subprocess.check_output([printer], text=True).splitlines()
    return [
        {name: [int(part, 16) for part in parts] for name, parts in json.loads(line).items()}
        for line in lines
    ]
