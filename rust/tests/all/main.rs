//! One program for all the tests, since each would link the whole library. The expected values are
//! the other libraries' own.
#![allow(clippy::duplicate_mod)]

#[cfg(feature = "ark06")]
mod api;
#[cfg(feature = "blst")]
mod blst;
#[cfg(feature = "ark06")]
mod groth16;
#[cfg(feature = "halo2curves")]
mod group013;
#[cfg(feature = "group014")]
mod group014;
#[cfg(feature = "halo2curves")]
mod halo2;
#[cfg(feature = "ark06")]
mod io;

#[cfg(all(feature = "ark05-groth16", feature = "ark05-kzg"))]
mod ark05;
#[cfg(all(feature = "ark06-groth16", feature = "ark06-kzg"))]
mod ark06;

fn data_path(name: &str) -> String {
    format!(
        "{}/../tests/data/groth16/{name}",
        env!("CARGO_MANIFEST_DIR")
    )
}

/// The device is WARPMSM_TEST_DEVICE, or else the CPU. The adapters are put on it too.
fn options() -> warpmsm::Options {
    let device = std::env::var("WARPMSM_TEST_DEVICE").unwrap_or("cpu".into());
    let options = warpmsm::Options::default().device(&device);
    warpmsm::prover::set_options(&options).unwrap();
    options
}
