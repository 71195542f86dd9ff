"""How the build chooses an nvcc and the GPUs to build for, among made-up ones."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CUDA_12_4 = "50 52 70 72 75 80 86 87 89 90"
CUDA_13 = "75 80 86 87 88 89 90 100 110 103 120 121"
CUDA_12_8 = f"{CUDA_12_4} 100 101 120"
FAULTY, FIXED = "13.2.78", "13.2.86"
INSTALL = "pip install 'cuda-toolkit[nvcc,cccl,cudart,crt,nvvm]>=13.2.2,<13.3'"
CLASH = 'mathcalls.h(206): error: exception specification is incompatible; see "rsqrt"'
without_own_nvcc = pytest.mark.skipif(
    Path("/usr/local/cuda").exists(), reason="the machine's own nvcc would compete"
)


def write_program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def make_ptxas(folder, version):
    write_program(folder / "ptxas", f"echo 'Cuda compilation tools, release 0.0, V{version}'")


def make_nvcc(folder, version, codes=CUDA_13, compiles=True, tools=None):
    """It logs its calls, and runs the ptxas in `tools`, or else one of its own version."""
    if not tools:
        make_ptxas(folder, version)
    listing = " ".join(f"sm_{code}" for code in codes.split())
    compiling = "true" if compiles else f"echo '{CLASH}' >&2; exit 1"
    return write_program(
        folder / "nvcc",
        f"""echo "$1" >>{folder}/calls
        case $1 in
          --version) echo 'release {version.rpartition(".")[0]}, V{version}';;
          --list-gpu-code) echo {listing};;
          --dryrun)
            made=sm_75
            for option; do
              case $option in
                -arch=all*) made='{listing}';;
                -arch=native) made=${{NATIVE:-sm_75}};;
                *code=sm_*) made=${{option##*=}};;
              esac
            done
            echo "#$ PATH={tools or folder}:$PATH" >&2
            printf '#$ ptxas -arch=%s -m64 "null.ptx"\\n' $made >&2;;
          *) {compiling};;
        esac""",
    )


def make_gpus(folder, gpus, driver="580.65"):
    answers = f"case $1 in *driver*) echo {driver};; *) printf '%s\\n' {gpus};; esac"
    write_program(folder / "nvidia-smi", answers if gpus else "echo 12.3; exit 9")


def cmake(*arguments, **variables):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("CUDA", "LD_PRELOAD"))}
    process = subprocess.run(
        [shutil.which("cmake"), *arguments],
        env=environment | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    return process.returncode, " ".join(process.stdout.split())


def run_script(folder, lines, **variables):
    (folder / "script.cmake").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        set(PROJECT_BINARY_DIR {folder})
        set(CMAKE_DISABLE_FIND_PACKAGE_Python ON)
        include({ROOT}/cmake/CudaArchitectures.cmake)
        include({ROOT}/cmake/FindNvcc.cmake)
        {lines}""")
    return cmake("-P", folder / "script.cmake", **variables)[1]


def choose(folder, toolkits, gpus, driver="580.65", processor="x86_64", **variables):
    """The folder of the nvcc that is chosen from the PATH, the architectures, and what was said."""
    make_gpus(folder, gpus, driver)
    lines = """
        set(CMAKE_SYSTEM_PROCESSOR $ENV{PROCESSOR})
        warpmsm_capabilities_at_hand(gpus)
        warpmsm_find_nvcc(nvcc why_not "${gpus}")
        warpmsm_architectures_named(chosen)
        if(NOT chosen)
          warpmsm_trusted_capabilities(trusted ${nvcc} "${gpus}")
          warpmsm_choose_architectures(chosen "${trusted}" "${gpus}")
        endif()
        message("chose ${nvcc} ${chosen}")"""
    path = os.pathsep.join([str(folder), *(str(nvcc.parent) for nvcc in toolkits)])
    output = run_script(folder, lines, PATH=path, PROCESSOR=processor, **variables)
    return *re.search(r"chose \S+/(\w+)/nvcc (\S+)", output).groups(), output


@pytest.mark.parametrize(
    ("codes", "gpus", "architectures"),
    [
        (CUDA_13, "", "75;80-real;90-real;100-real;120-real"),
        (CUDA_12_4, "", "75;80-real;90-real"),
        (CUDA_13, "9.0 9.0", "90"),
        (CUDA_13, "12.0 6.1 8.9", "89;120-real"),
        (CUDA_13, "7.0", "75;80-real;90-real;100-real;120-real"),
        (CUDA_12_4, "12.0", "90"),
    ],
)
def test_the_architectures(codes, gpus, architectures, tmp_path):
    toolkits = [make_nvcc(tmp_path / "only", FIXED if codes == CUDA_13 else "12.4.131", codes)]
    assert choose(tmp_path, toolkits, gpus)[:2] == ("only", architectures)


def test_a_build_for_arm_includes_jetson_thor(tmp_path):
    toolkits = [make_nvcc(tmp_path / "only", FIXED)]
    _, architectures, _ = choose(tmp_path, toolkits, "", processor="aarch64")
    assert architectures == "75;80-real;90-real;100-real;110-real;120-real"


@pytest.mark.parametrize(
    ("architectures", "options"),
    [
        ("90", ["compute_90,code=[compute_90,sm_90]"]),
        ("120-real;75;80-real", ["compute_75,code=[compute_75,sm_75,sm_80,sm_120]"]),
        ("80-real;90-virtual", ["compute_80,code=[sm_80]", "compute_90,code=[compute_90]"]),
        ("native", []),
        ("80;90a", []),
    ],
)
def test_architectures_share_their_ptx(architectures, options, tmp_path):
    lines = f'warpmsm_shared_code_options(options "{architectures}")\nmessage("${{options}}")'
    expected = ";".join(f"--generate-code=arch={option}" for option in options)
    assert run_script(tmp_path, lines) == expected


@pytest.mark.parametrize(
    ("architectures", "options"),
    [
        ("75;86-real;90-real", ["75,code=[compute_75,sm_75]", "86,code=[compute_86,sm_86,sm_90]"]),
        ("80;90-real", ["80,code=[compute_80,sm_80,sm_90]"]),
        ("75", ["75,code=[compute_75,sm_75]"]),
    ],
)
def test_the_tensor_kernels_have_ptx_of_their_own_from_sm_80(architectures, options, tmp_path):
    lines = f'warpmsm_shared_code_options(options "{architectures}" 80)\nmessage("${{options}}")'
    expected = ";".join(f"--generate-code=arch=compute_{option}" for option in options)
    assert run_script(tmp_path, lines) == expected


@without_own_nvcc
@pytest.mark.parametrize(
    ("gpus", "chosen"), [("", "cuda12"), ("8.6", "cuda12"), ("12.0", "cuda13")]
)
def test_the_first_nvcc_that_works_and_knows_the_gpu(gpus, chosen, tmp_path):
    toolkits = [
        make_nvcc(tmp_path / "old", "12.3.107"),
        make_nvcc(tmp_path / "broken", "13.0.88", compiles=False),
        make_nvcc(tmp_path / "cuda12", "12.4.131", CUDA_12_4),
        make_nvcc(tmp_path / "cuda13", FIXED),
    ]
    assert choose(tmp_path, toolkits, gpus)[0] == chosen


@without_own_nvcc
def test_an_nvcc_must_know_the_architectures_that_are_asked_for(tmp_path):
    toolkits = [
        make_nvcc(tmp_path / "cuda12", "12.4.131", CUDA_12_4),
        make_nvcc(tmp_path / "cuda13", FIXED),
    ]
    assert choose(tmp_path, toolkits, "8.6", CUDAARCHS="90a;80")[0] == "cuda12"
    chosen, _, output = choose(tmp_path, toolkits, "8.6", CUDAARCHS="86;120-real")
    assert chosen == "cuda13"
    assert "cuda12/nvcc does not know architecture 120" in output


@without_own_nvcc
def test_an_old_driver_gets_a_toolkit_that_it_runs_or_else_a_warning(tmp_path):
    toolkits = [
        make_nvcc(tmp_path / "cuda13", FIXED),
        make_nvcc(tmp_path / "cuda12", "12.4.131", CUDA_12_4),
    ]
    for driver, gpus, expected in [("580.65", "9.0", "cuda13"), ("570.1", "12.0", "cuda12")]:
        chosen, _, output = choose(tmp_path, toolkits, gpus, driver)
        assert chosen == expected
        assert "too old" not in output
    assert "driver is too old" in choose(tmp_path, toolkits[:1], "9.0", "550.54")[2]


def test_an_nvcc_that_cannot_compile_is_fatal_only_if_cuda_is_insisted_on(tmp_path):
    nvcc = str(make_nvcc(tmp_path / "broken", "13.0.88", compiles=False))
    cause = f"{nvcc} cannot compile here ({CLASH.replace(';', ',')})"
    status, output = cmake("-S", ROOT, "-B", tmp_path / "build", CUDACXX=nvcc)
    assert status == 0
    assert f"this build is CPU-only, because {cause}" in output
    assert cause in (tmp_path / "build" / "generated" / "build_config.hpp").read_text()

    status, output = cmake(tmp_path / "build", "-DWARPMSM_CUDA=ON", CUDACXX=nvcc)
    assert status == 1
    assert f"WARPMSM_CUDA is ON, but {cause}" in output


def configure(folder, nvcc, gpus, *options, **variables):
    """Configures the project with that nvcc alone, on a machine with those GPUs."""
    make_gpus(folder, gpus)
    path = f"{folder}{os.pathsep}{os.environ['PATH']}"
    arguments = "-S", ROOT, "-B", folder / "build", "-DWARPMSM_GROUPS=bn254_g1", *options
    return cmake(*arguments, CUDACXX=str(nvcc), PATH=path, **variables)


@pytest.mark.parametrize(
    ("option", "command"),
    [
        ("-DWARPMSM_CUDA=AUTO", INSTALL),
        (
            "-DWARPMSM_INSTALL_COMMAND=scripts/install /opt/msm",
            "scripts/install /opt/msm -DWARPMSM_CUDA=ON",
        ),
        (
            "-DSKBUILD=2",
            "pip install --force-reinstall --no-deps --no-cache-dir ."
            " '--config-settings=cmake.define.WARPMSM_GROUPS=bn254_g1'"
            " --config-settings=cmake.define.WARPMSM_CUDA=ON",
        ),
    ],
    ids=["CMake", "scripts/install", "pip"],
)
def test_a_cpu_only_build_keeps_the_command_that_adds_cuda(option, command, tmp_path):
    status, output = configure(tmp_path, tmp_path / "no_nvcc", "", option)
    assert status == 0
    assert f": {command} " in output
    assert f": {command})" in (tmp_path / "build" / "generated" / "build_config.hpp").read_text()


@without_own_nvcc
@pytest.mark.parametrize(
    ("gpus", "named", "chosen"),
    [
        ("", "", "fixed"),
        ("12.0", "", "fixed"),
        ("8.9 10.0", "native", "fixed"),
        ("9.0", "90;120-real", "fixed"),
        ("", "all-major", "fixed"),
        ("9.0", "", "faulty"),
        ("9.0", "native", "faulty"),
        ("", "80;90a", "faulty"),
        ("12.0", "90", "faulty"),
    ],
)
def test_only_a_build_for_blackwell_passes_over_a_faulty_nvcc(gpus, named, chosen, tmp_path):
    toolkits = [
        make_nvcc(tmp_path / "faulty", "13.0.88"),
        make_nvcc(tmp_path / "cuda12", "12.4.131", CUDA_12_4),
        make_nvcc(tmp_path / "broken", FIXED, compiles=False),
        make_nvcc(tmp_path / "fixed", FIXED),
    ]
    found, _, output = choose(tmp_path, toolkits, gpus, CUDAARCHS=named)
    assert found == chosen
    assert "Warning" not in output


@without_own_nvcc
def test_a_driver_that_runs_only_a_faulty_nvcc_does_not_win_it_blackwell(tmp_path):
    toolkits = [
        make_nvcc(tmp_path / "faulty", "12.8.93", CUDA_12_8),
        make_nvcc(tmp_path / "fixed", FIXED),
    ]
    chosen, _, output = choose(tmp_path, toolkits, "12.0", "570.1")
    assert chosen == "fixed"
    assert "driver is too old" in output


@pytest.mark.parametrize(
    ("nvcc", "ptxas", "fixed"),
    [
        (FIXED, FIXED, True),
        ("13.2.100", "13.2.100", True),
        ("13.3.33", "13.3.33", True),
        ("13.0.88", FIXED, True),
        ("12.9.86", "12.9.86", False),
        ("13.1.115", "13.1.115", False),
        (FIXED, FAULTY, False),
        (FIXED, "unknown", False),
    ],
)
def test_the_default_has_blackwell_only_if_the_ptxas_in_use_is_fixed(nvcc, ptxas, fixed, tmp_path):
    make_ptxas(tmp_path / "tools", ptxas)
    make_ptxas(tmp_path / "only", nvcc)
    only = make_nvcc(tmp_path / "only", nvcc, tools=tmp_path / "tools")
    _, architectures, output = choose(tmp_path, [only], "", CUDACXX=str(only))
    assert architectures == "75;80-real;90-real" + ";100-real;120-real" * fixed
    assert ("leaves out Blackwell" in output, INSTALL in output) == (not fixed, not fixed)


@pytest.mark.parametrize(
    ("gpus", "options", "variables"),
    [
        *(
            ("", [], {"CUDAARCHS": named})
            for named in ("120", "90;120-real", "120-virtual", "100a", "100f", "all", "all-major")
        ),
        ("9.0", ["-DCMAKE_CUDA_ARCHITECTURES=100"], {"CUDAARCHS": "90"}),
        ("", [], {"CUDAARCHS": "90", "CUDAFLAGS": "-gencode arch=compute_90,code=sm_120"}),
        ("", [], {"CUDAARCHS": "native", "NATIVE": "sm_110"}),
        ("12.0", [], {"CUDAARCHS": "native"}),
        ("8.9 12.0", [], {}),
        ("10.0", ["-DWARPMSM_CUDA=ON"], {}),
    ],
    ids=str,
)
def test_blackwell_with_only_a_faulty_nvcc_is_an_error(gpus, options, variables, tmp_path):
    nvcc = make_nvcc(tmp_path / "faulty", FAULTY)
    status, output = configure(tmp_path, nvcc, gpus, *options, **variables)
    assert status == 1
    assert "warpmsm cannot be built for architecture 1" in output
    assert f"{nvcc} runs ptxas {FAULTY}" in output
    assert INSTALL in output


@pytest.mark.parametrize(("gpus", "named"), [("12.1", ""), ("", "121")])
def test_so_is_a_blackwell_that_the_faulty_nvcc_does_not_know(gpus, named, tmp_path):
    nvcc = make_nvcc(tmp_path / "faulty", "12.8.93", CUDA_12_8)
    status, output = configure(tmp_path, nvcc, gpus, CUDAARCHS=named)
    assert status == 1
    assert "warpmsm cannot be built for architecture 121" in output


def test_a_cpu_only_build_can_be_asked_for_beside_blackwell(tmp_path):
    nvcc = make_nvcc(tmp_path / "faulty", FAULTY)
    assert configure(tmp_path, nvcc, "12.0", "-DWARPMSM_CUDA=OFF")[0] == 0


def test_a_toolkit_from_before_blackwell_warns_of_the_driver_that_it_needs(tmp_path):
    nvcc = make_nvcc(tmp_path / "cuda12", "12.4.131", CUDA_12_4)
    output = choose(tmp_path, [nvcc], "12.0", CUDACXX=str(nvcc))[2]
    assert "only with a driver of CUDA 13.3 or later" in output


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"CUDAARCHS": "90"}, ""),
        ({"CUDAARCHS": "75;100f-real;103a;110-virtual;120-real"}, "100f;103a;120"),
        ({"CUDAARCHS": "all"}, "100;110;103;120;121"),
        ({"CUDAARCHS": "native", "NATIVE": "sm_89 sm_120"}, "120"),
        ({"CUDAARCHS": "90", "CUDAFLAGS": "-gencode arch=compute_100a,code=sm_100a"}, "100a"),
    ],
    ids=str,
)
def test_the_library_is_told_of_its_machine_code_for_blackwell(variables, code, tmp_path):
    nvcc = make_nvcc(tmp_path / "fixed", FIXED)
    lines = f'warpmsm_blackwell_machine_code(code {nvcc})\nmessage("${{code}}")'
    assert run_script(tmp_path, lines, **variables) == code


@without_own_nvcc
def test_each_nvcc_is_asked_each_question_once(tmp_path):
    toolkits = [make_nvcc(tmp_path / "faulty", FAULTY), make_nvcc(tmp_path / "fixed", FIXED)]
    choose(tmp_path, toolkits, "12.0")
    for nvcc in toolkits:
        calls = nvcc.with_name("calls").read_text().split()
        assert sorted(calls) == ["--dryrun", "--list-gpu-code", "--version", "-std=c++20"]


@pytest.mark.skipif(not shutil.which("nvcc"), reason="there is no nvcc on the PATH")
def test_a_real_nvcc_tells_its_ptxas_and_its_machine_code_through_a_wrapper(tmp_path):
    real = shutil.which("nvcc")
    wrapper = write_program(tmp_path / "nvcc", f'exec {real} "$@"')
    make_ptxas(tmp_path, "99.0.0")
    lines = f"""
        warpmsm_nvcc_fact(ptxas {wrapper} ptxas)
        warpmsm_nvcc_fact(code {wrapper} implied_code)
        message("${{ptxas}} ${{code}}")"""
    ptxas, code = run_script(tmp_path, lines, CUDAARCHS="all-major").split()
    assert f", V{ptxas}\n" in subprocess.check_output([real, "--version"], text=True)
    assert {"80", "90"} <= set(code.split(";"))


@pytest.mark.parametrize(
    ("gpus", "named", "options", "fixed"),
    [
        ("", "90", [], False),
        ("12.0", "80;90a", [], False),
        ("9.0", "native", [], False),
        ("8.9", "", [], False),
        ("", "", ["-DCMAKE_CUDA_ARCHITECTURES=90", "-DWARPMSM_GROUPS=all"], False),
        ("", "", [], True),
        ("7.0", "", [], True),
        ("8.9 12.0", "", [], True),
        ("10.0", "native", [], True),
        ("9.0", "all-major", [], True),
        ("", "90;100f-real", [], True),
        ("", "90", ["-DCMAKE_CUDA_ARCHITECTURES:STRING=120"], True),
    ],
    ids=str,
)
def test_the_scripts_fetch_cuda_13_0_except_for_blackwell(gpus, named, options, fixed, tmp_path):
    make_gpus(tmp_path, gpus)
    write_program(tmp_path / "pip", 'echo "$@"')
    write_program(tmp_path / "getconf", "echo glibc 2.36")
    script = f'source {ROOT}/scripts/setup.sh; install_build_tools "$@"'
    variables = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "CUDAARCHS": named}
    asked = subprocess.check_output(["bash", "-c", script, "-", *options], env=variables, text=True)
    assert asked.endswith("]>=13.2.2,<13.3\n" if fixed else "]==13.0.*\n")


@pytest.mark.parametrize(
    ("gpus", "driver", "usable"),
    [("8.9", "570.1", True), ("12.0", "570.1", False), ("12.0", "580.65", True)],
)
def test_the_scripts_want_a_driver_for_cuda_13_on_blackwell(gpus, driver, usable, tmp_path):
    make_nvcc(tmp_path, "12.8.93", CUDA_12_8)
    write_program(tmp_path / "nvidia-smi", f"echo {gpus}, {driver}")
    script = f"source {ROOT}/scripts/setup.sh; has_gpu"
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    assert subprocess.call(["bash", "-c", script], env={"PATH": path}) == (0 if usable else 1)


@without_own_nvcc
@pytest.mark.skipif(Path("/dev/nvidiactl").exists(), reason="the machine's own driver would count")
@pytest.mark.parametrize(
    ("gpus", "options", "fetches"),
    [("", [], False), ("", ["-DCMAKE_CUDA_ARCHITECTURES=80;90"], True), ("9.0", [], True)],
    ids=str,
)
def test_scripts_install_fetches_nvcc_by_the_rule_of_pip(gpus, options, fetches, tmp_path):
    for folder in ("scripts", "python/build_backend"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    tools = tmp_path / "build" / "install" / "bin"
    make_gpus(tools, gpus)
    for tool in ("pip", "cmake"):
        write_program(tools / tool, f'echo {tool} "$@" >>{tmp_path}/calls')
    for tool in ("g++", "pkg-config"):
        write_program(tmp_path / "system" / tool, "true")
    for name in ("python", "python3"):
        (tmp_path / "system" / name).symlink_to(sys.executable)
    for tool in ("awk", "bash", "dirname", "getconf", "nproc", "realpath"):
        (tmp_path / "system" / tool).symlink_to(shutil.which(tool))
    command = [tmp_path / "scripts" / "install", "/opt/my msm", *options]
    subprocess.run(command, env={"PATH": str(tmp_path / "system")}, check=True)

    calls = (tmp_path / "calls").read_text()
    assert ("cuda-toolkit[nvcc" in calls) == fetches
    assert bool(re.search("pip uninstall .* nvidia-cuda-nvcc", calls)) != fetches
    again = re.search("-DWARPMSM_INSTALL_COMMAND=(.*)", calls)[1]
    assert shlex.split(again) == ["scripts/install", "/opt/my msm", *options]
