//! WARPMSM_LIBRARY_DIR names the folder of libwarpmsm_c.so, if the linker would not find it.

fn main() {
    println!("cargo:rerun-if-env-changed=WARPMSM_LIBRARY_DIR");
    if let Ok(folder) = std::env::var("WARPMSM_LIBRARY_DIR") {
        println!("cargo:rustc-link-search={folder}");
        println!("cargo:rustc-link-arg=-Wl,-rpath,{folder}");
    }
}
