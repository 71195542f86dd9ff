//! Reads key files and encoded points into another library's own types, on every core or a GPU.
//!
//! ```no_run
//! # #[cfg(feature = "ark06")]
//! # fn main() -> warpmsm::Result<()> {
//! use ark_bn254::{Fr, G1Affine, G2Affine};
//!
//! let b2 = warpmsm::io::read_zkey("circuit.zkey", "b2")?;
//! let points: Vec<G2Affine> = b2.decode(&Default::default())?;
//! let wires: Vec<Fr> = warpmsm::io::read_wtns::<G1Affine, _>("witness.wtns")?;
//! # Ok(()) }
//! # #[cfg(not(feature = "ark06"))]
//! # fn main() {}
//! ```
//!
//! A file is mapped into memory, so it must not change while its set is in use.

use std::ffi::CString;
use std::ops::{Bound, RangeBounds};
use std::path::Path;
use std::sync::Arc;

use crate::bases::c_path;
use crate::elements::written;
use crate::error::check;
use crate::mul::products;
use crate::options::c_string;
use crate::{ffi, Error, FieldElement, Options, Point, Result};

type Set = ffi::Owned<ffi::warpmsm_set>;

/// Encoded points, which are checked when they are decoded.
#[derive(Clone)]
pub struct PointSet<'a>(Source<'a>);

#[derive(Clone)]
enum Source<'a> {
    Plain(&'a [u8], CString),
    /// With the first of the section's points that are meant, and their number.
    Section(Arc<Set>, usize, usize),
}

impl<'a> PointSet<'a> {
    /// Points that lie end to end, in a format such as `"arkworks_compressed"`.
    pub fn new(bytes: &'a [u8], format: &str) -> Result<Self> {
        Ok(Self(Source::Plain(bytes, c_string(format)?)))
    }

    /// Some of a section's points, such as the first few powers of a large ceremony.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<Self> {
        let Source::Section(set, first, count) = &self.0 else {
            return Err(Error::bad_input("plain points are sliced as bytes"));
        };
        let (start, end) = (range.start_bound().cloned(), range.end_bound().cloned());
        let places = vec![(); *count]; // It takes no memory, and checks the range.
        let (Some(some), Some(rest)) = (
            places.get((start, end)),
            places.get((start, Bound::Unbounded)),
        ) else {
            return Err(Error::bad_input(format!(
                "the range does not lie within the {count} points"
            )));
        };
        let first = first + count - rest.len();
        Ok(Self(Source::Section(Arc::clone(set), first, some.len())))
    }

    /// By default a point outside the prime-order subgroup is an error, which names its index.
    pub fn decode<P: Point>(&self, options: &Options) -> Result<Vec<P>> {
        let input = self.input::<P>()?;
        // SAFETY: the input describes memory that the set holds or borrows.
        unsafe { products(&input, &[1u8], None, options) }
    }

    fn input<P: Point>(&self) -> Result<ffi::Input> {
        let group = P::group()?;
        match &self.0 {
            Source::Plain(bytes, format) => {
                let mut stride = 0;
                // SAFETY: the names are C strings, and `stride` is room for the answer.
                check(|error| unsafe {
                    ffi::warpmsm_point_bytes(group.as_ptr(), format.as_ptr(), &mut stride, error)
                })?;
                if bytes.len() % stride != 0 {
                    let length = bytes.len();
                    return Err(Error::bad_input(format!(
                        "{length} bytes are not whole points of {stride}"
                    )));
                }
                Ok(ffi::Input {
                    count: bytes.len() / stride,
                    stride,
                    format: format.as_ptr(),
                    ..ffi::Input::of(bytes, c"")
                })
            }
            Source::Section(set, first, count) => {
                // SAFETY: the handle is alive, and holds both.
                let (own, all) = unsafe {
                    let own = ffi::lasting(ffi::warpmsm_set_group(set.get()));
                    (own.unwrap_or_default(), *ffi::warpmsm_set_input(set.get()))
                };
                if own != group {
                    let (own, group) = (ffi::text(own), ffi::text(group));
                    return Err(Error::bad_input(format!(
                        "the points are of {own}, not of {group}"
                    )));
                }
                Ok(ffi::Input {
                    data: all.data.wrapping_byte_add(first * all.stride),
                    count: *count,
                    ..all
                })
            }
        }
    }

    fn of(set: Set) -> Self {
        // SAFETY: the handle is alive, and holds the input.
        let count = unsafe { (*ffi::warpmsm_set_input(set.get())).count };
        Self(Source::Section(Arc::new(set), 0, count))
    }
}

macro_rules! readers {
    ($($(#[$doc:meta])* $read:ident = $c_read:ident, $parse:ident = $c_parse:ident;)*) => {$(
        $(#[$doc])*
        pub fn $read(path: impl AsRef<Path>, section: &str) -> Result<PointSet<'static>> {
            let (path, section) = (c_path(path.as_ref())?, c_string(section)?);
            // SAFETY: both are C strings.
            let set = unsafe {
                Set::new(ffi::warpmsm_set_free, |set, error| {
                    ffi::$c_read(path.as_ptr(), section.as_ptr(), set, error)
                })
            };
            set.map(PointSet::of)
        }

        #[doc = concat!("[`", stringify!($read), "`], from the file's contents.")]
        pub fn $parse<'a>(file: &'a [u8], section: &str) -> Result<PointSet<'a>> {
            let section = c_string(section)?;
            // SAFETY: the set borrows the file.
            let set = unsafe {
                Set::new(ffi::warpmsm_set_free, |set, error| {
                    ffi::$c_parse(file.as_ptr().cast(), file.len(), section.as_ptr(), set, error)
                })
            };
            set.map(PointSet::of)
        }
    )*};
}

readers! {
    /// A section of snarkjs's proving key, such as `"a"`, `"b2"` or `"alpha_g1"`.
    read_zkey = warpmsm_read_zkey, parse_zkey = warpmsm_parse_zkey;
    /// A section of snarkjs's powers of tau, such as `"tau_g1"`.
    read_ptau = warpmsm_read_ptau, parse_ptau = warpmsm_parse_ptau;
    /// `"g1_lagrange"`, `"g1_monomial"` or `"g2_monomial"` of an EIP-4844 setup.
    read_kzg_setup = warpmsm_read_kzg_setup, parse_kzg_setup = warpmsm_parse_kzg_setup;
    /// `"g"`, `"g_lagrange"`, `"g2"` or `"s_g2"` of halo2's KZG parameters on BN254.
    read_halo2_params = warpmsm_read_halo2_params, parse_halo2_params = warpmsm_parse_halo2_params;
}

/// A witness of circom or snarkjs. `P` is any type of point whose scalars are `F`. A wire of r or
/// more is an error.
pub fn read_wtns<P: Point, F: FieldElement<P>>(path: impl AsRef<Path>) -> Result<Vec<F>> {
    let path = c_path(path.as_ref())?;
    // SAFETY: the path is a C string.
    wires_of(&unsafe {
        Set::new(ffi::warpmsm_set_free, |set, error| {
            ffi::warpmsm_read_wtns(path.as_ptr(), set, error)
        })
    }?)
}

/// [`read_wtns`], from the file's contents.
pub fn parse_wtns<P: Point, F: FieldElement<P>>(file: &[u8]) -> Result<Vec<F>> {
    // SAFETY: the set is dropped while the file is still borrowed.
    wires_of(&unsafe { witness_in(file) }?)
}

/// # Safety
///
/// The set must not outlive the file.
pub(crate) unsafe fn witness_in(file: &[u8]) -> Result<Set> {
    Set::new(ffi::warpmsm_set_free, |set, error| {
        ffi::warpmsm_parse_wtns(file.as_ptr().cast(), file.len(), set, error)
    })
}

fn wires_of<P: Point, F: FieldElement<P>>(witness: &Set) -> Result<Vec<F>> {
    let group = P::group()?.as_ptr();
    // SAFETY: the handles are alive, and any scalar below the order is a valid `F`.
    Options::default().device("cpu").in_c(|options| unsafe {
        let input = ffi::warpmsm_set_input(witness.get());
        let scalars = ffi::Owned::new(ffi::warpmsm_scalars_free, |scalars, error| {
            ffi::warpmsm_scalars_new_canonical(group, input, options, scalars, error)
        })?;
        written((*input).count, F::FORMAT, |wires, error| {
            ffi::warpmsm_scalars_to_bytes(scalars.get(), wires, error)
        })
    })
}
