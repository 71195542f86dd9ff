//! Links the warpmsm that pkg-config finds. Failing that, it builds the one in the folder above.

use std::env;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

fn main() {
    let version = env!("CARGO_PKG_VERSION");
    let mut query = pkg_config::Config::new();
    query.atleast_version(version).cargo_metadata(false);
    match query.probe("warpmsm") {
        Ok(found) => link_installed(&found.link_paths),
        Err(error) => {
            let cause = error
                .to_string()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            println!("cargo:warning=building warpmsm, since none is installed: {cause}");
            build_and_link();
        }
    }
}

/// The static library comes first, because Cargo cannot tell a program where a shared one lies.
fn link_installed(folders: &[PathBuf]) {
    let has_archive = folders.iter().any(|f| f.join("libwarpmsm_c.a").exists());
    let library = pkg_config::Config::new()
        .statik(has_archive)
        .probe("warpmsm")
        .expect("pkg-config has just found it");
    for name in &library.libs {
        // A static link has one more folder, which holds the CUDA runtime.
        for folder in &library.link_paths {
            let archive = folder.join(format!("lib{name}.a"));
            let shared = folder.join(format!("lib{name}.so"));
            if archive.exists() {
                println!("cargo:rerun-if-changed={}", archive.display());
            } else if shared.exists() {
                show_to_cargo_run(folder, &format!("lib{name}.so"));
                // The loader looks for the CUDA runtime beside the link, and not beside its target.
                show_to_cargo_run(folder, "libcudart.so");
            }
        }
    }
}

/// `cargo run` and `cargo test` find the shared libraries under the target folder. A program asks
/// for one by a name that may end in a version.
fn show_to_cargo_run(folder: &Path, name: &str) {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    for file in fs::read_dir(folder).expect("it holds a library").flatten() {
        if file.file_name().to_string_lossy().starts_with(name) {
            let link = out.join(file.file_name());
            fs::remove_file(&link).ok();
            symlink(file.path(), link).expect("OUT_DIR is writable");
        }
    }
    println!("cargo:rustc-link-search=native={}", out.display());
}

fn build_and_link() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for input in ["CMakeLists.txt", "cmake", "include", "src"] {
        println!("cargo:rerun-if-changed={}", root.join(input).display());
    }
    for variable in ["WARPMSM_CUDA", "CUDAARCHS", "CUDACXX"] {
        println!("cargo:rerun-if-env-changed={variable}");
    }
    let cuda = env::var("WARPMSM_CUDA").unwrap_or("AUTO".into());
    let prefix = cmake::Config::new(&root)
        .profile("Release")
        .no_default_flags(true)
        .define("CMAKE_INSTALL_LIBDIR", "lib")
        .define("WARPMSM_CUDA", &cuda)
        .define("WARPMSM_GROUPS", named_groups(&root))
        .build();

    let (libraries, runtime) = (prefix.join("lib"), prefix.join("lib/warpmsm"));
    println!("cargo:rustc-link-search=native={}", libraries.display());
    println!("cargo:rustc-link-lib=static=warpmsm_c");
    if runtime.exists() {
        println!("cargo:rustc-link-search=native={}", runtime.display());
        println!("cargo:rustc-link-lib=static=cudart_static");
    } else if cuda == "AUTO" {
        println!("cargo:warning=no nvcc works here, so warpmsm is built for the CPU alone");
    }
    for name in ["stdc++", "z"] {
        println!("cargo:rustc-link-lib={name}");
    }
}

/// The features that are the names of groups, as CMake lists those.
fn named_groups(root: &Path) -> String {
    let cmake = fs::read_to_string(root.join("cmake/Groups.cmake")).expect("it is in the checkout");
    let lines = cmake.lines().map(str::trim);
    let listed = lines.filter_map(|line| line.strip_prefix('"')?.strip_suffix('"'));
    let named: Vec<_> = listed
        .flat_map(str::split_whitespace)
        .filter(|group| env::var_os(format!("CARGO_FEATURE_{}", group.to_uppercase())).is_some())
        .collect();
    if named.is_empty() {
        return "all".into();
    }
    named.join(";")
}
