use std::ffi::{c_char, CStr};
use std::path::Path;
use std::sync::Arc;
use std::{ptr, slice};

use crate::bases::c_path;
use crate::elements::written_by;
use crate::{ffi, Error, Options, Point, Result, Scalar};

/// A `.zkey` of circom and snarkjs that is checked once, and stays on its device for many proofs.
/// Clones share that memory.
///
/// ```no_run
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let prover = warpmsm::Groth16Prover::new("circuit.zkey", &Default::default())?;
/// let proof = prover.prove(&std::fs::read("witness.wtns")?)?;
/// std::fs::write("proof.json", proof.to_json())?;
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Groth16Prover {
    kept: Arc<ffi::Owned<ffi::warpmsm_groth16_prover>>,
}

impl Groth16Prover {
    /// The options are those of [`Bases`](crate::Bases), and their memory limit covers the whole
    /// key. The file is not needed afterwards.
    pub fn new(zkey: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let path = c_path(zkey.as_ref())?;
        // SAFETY: the path is a C string.
        Self::made_by(options, |options, handle, error| unsafe {
            ffi::warpmsm_groth16_prover_new(path.as_ptr(), options, handle, error)
        })
    }

    /// The same, from the file's contents.
    pub fn parse(zkey: &[u8], options: &Options) -> Result<Self> {
        let (file, bytes) = (zkey.as_ptr().cast(), zkey.len());
        // SAFETY: those describe the slice, which is not kept.
        Self::made_by(options, |options, handle, error| unsafe {
            ffi::warpmsm_groth16_prover_parse(file, bytes, options, handle, error)
        })
    }

    /// Takes the contents of a `.wtns`. The proof has fresh blinding, and has passed the key's own
    /// verifying equation. A witness that breaks a constraint is bad input.
    pub fn prove(&self, wtns: &[u8]) -> Result<Groth16Proof> {
        // SAFETY: the set, and so its input, are used only while the slice is borrowed.
        unsafe {
            let set = crate::io::witness_in(wtns)?;
            self.prove_input(ffi::warpmsm_set_input(set.get()))
        }
    }

    /// The same for the value of each wire, from the constant 1 on. `P` is a point of the curve's
    /// G1.
    pub fn prove_wires<P: Point>(&self, wires: &[impl Scalar<P>]) -> Result<Groth16Proof> {
        fn input<P: Point, S: Scalar<P>>(wires: &[S]) -> ffi::Input {
            ffi::Input::of(wires, S::FORMAT)
        }
        require_group::<P>(self.group(), '1')?;
        // SAFETY: the input describes the slice.
        unsafe { self.prove_input(&input(wires)) }
    }

    /// The curve's G1, such as `"bn254_g1"`.
    pub fn group(&self) -> &str {
        // SAFETY: the string lives as long as the handle.
        unsafe { text(ffi::warpmsm_groth16_prover_group(self.kept.get())) }
    }

    /// Where the key is: `"cuda:N"`, several of those with commas, or `"cpu"`.
    pub fn device(&self) -> &str {
        // SAFETY: the string lives as long as the handle.
        unsafe { text(ffi::warpmsm_groth16_prover_device(self.kept.get())) }
    }

    fn made_by(
        options: &Options,
        make: impl FnOnce(
            &ffi::Options,
            *mut *mut ffi::warpmsm_groth16_prover,
            *mut ffi::Message,
        ) -> ffi::Status,
    ) -> Result<Self> {
        // SAFETY: both callers write a prover's handle.
        let kept = options.in_c(|options| unsafe {
            ffi::Owned::new(ffi::warpmsm_groth16_prover_free, |handle, error| {
                make(options, handle, error)
            })
        })?;
        Ok(Self {
            kept: Arc::new(kept),
        })
    }

    /// # Safety
    ///
    /// The input must describe memory that lasts for the call.
    unsafe fn prove_input(&self, wires: *const ffi::Input) -> Result<Groth16Proof> {
        let kept = ffi::Owned::new(ffi::warpmsm_groth16_proof_free, |handle, error| {
            ffi::warpmsm_groth16_prove(self.kept.get(), wires, handle, error)
        })?;
        let group = self.group().into();
        Ok(Groth16Proof { kept, group })
    }
}

/// What [`Groth16Prover`] gives.
pub struct Groth16Proof {
    kept: ffi::Owned<ffi::warpmsm_groth16_proof>,
    group: String,
}

impl Groth16Proof {
    /// A, B and C, as another library's points.
    pub fn points<G1: Point, G2: Point>(&self) -> Result<(G1, G2, G1)> {
        require_group::<G1>(&self.group, '1')?;
        require_group::<G2>(&self.group, '2')?;
        let (proof, none, write) = (
            self.kept.get(),
            ptr::null(),
            ffi::warpmsm_groth16_proof_points,
        );
        // SAFETY: each call writes one point, of the group that was just required.
        unsafe {
            Ok((
                written_by(1, |a, error| write(proof, a, none, none, error))?[0],
                written_by(1, |b, error| write(proof, none, b, none, error))?[0],
                written_by(1, |c, error| write(proof, none, none, c, error))?[0],
            ))
        }
    }

    /// The circuit's outputs and then its public inputs, as little-endian integers.
    pub fn public(&self) -> &[[u8; 32]] {
        // SAFETY: both curves have scalars of 32 bytes, and the handle holds these, packed.
        unsafe {
            match *ffi::warpmsm_groth16_proof_public(self.kept.get()) {
                ffi::Input { count: 0, .. } => &[],
                ffi::Input { data, count, .. } => slice::from_raw_parts(data.cast(), count),
            }
        }
    }

    /// What snarkjs calls proof.json.
    pub fn to_json(&self) -> &str {
        // SAFETY: the string lives as long as the handle.
        unsafe { text(ffi::warpmsm_groth16_proof_to_json(self.kept.get())) }
    }

    /// What snarkjs calls public.json.
    pub fn public_to_json(&self) -> &str {
        // SAFETY: the string lives as long as the handle.
        unsafe { text(ffi::warpmsm_groth16_proof_public_to_json(self.kept.get())) }
    }
}

/// `number` says which group of the curve whose G1 is `g1`.
fn require_group<P: Point>(g1: &str, number: char) -> Result<()> {
    let (given, needed) = (
        ffi::text(P::group()?),
        g1.replace("_g1", &format!("_g{number}")),
    );
    if given == needed {
        return Ok(());
    }
    Err(Error::bad_input(format!(
        "the key calls for {needed}, not for {given}"
    )))
}

/// # Safety
///
/// The pointer is a C string that lasts for `'a`.
unsafe fn text<'a>(pointer: *const c_char) -> &'a str {
    ffi::text(CStr::from_ptr(pointer))
}
