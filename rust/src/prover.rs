//! MSMs and FFTs for a prover that passes plain slices, and knows nothing of [`Bases`].
//!
//! The adapters all go through [`msm`]. It looks for the points among
//! those that are [`Resident`], and otherwise sends them to the device for that one call.
//!
//! The adapters give what the stock library gives. An MSM that warpmsm refuses as bad input, such
//! as one with a point outside the subgroup, goes back to that library. Resident points are tested
//! only once, and a bad one is then an error.

use std::any::Any;
use std::ffi::CStr;
use std::ops::Deref;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, RwLock};

use crate::{
    ffi, Bases, Domain, Error, ErrorKind, FieldElement, NttOptions, Options, Point, Result, Scalar,
    Terms,
};

/// With fewer terms, the call itself costs about what warpmsm would save.
const MIN_TERMS: usize = 32;

/// The same for the values of a transform.
const MIN_VALUES: usize = 256;

static OPTIONS: LazyLock<RwLock<Options>> = LazyLock::new(RwLock::default);

/// Why each type that warpmsm cannot read was declined.
static DECLINED: Mutex<Vec<&str>> = Mutex::new(Vec::new());

/// An entry for each live [`Registration`], from the oldest. Their slices may overlap, or be the same.
static RESIDENT: RwLock<Vec<Arc<Entry>>> = RwLock::new(Vec::new());

/// The `Bases` that hold a copy of the slice that starts at an address.
struct Entry {
    start: usize,
    bases: Box<dyn Any + Send + Sync>,
}

/// Sets the options for points that are not resident, for the whole process. Options that cannot
/// work are refused here, and not in the middle of a proof. With a weaker [`Options::validate`] you
/// vouch for the points of every such MSM, a verifier's too.
pub fn set_options(options: &Options) -> Result<()> {
    let options = options.without_table();
    let group = ffi::list(ffi::warpmsm_group).next().unwrap_or_default();
    let no_points = ffi::Input {
        stride: 0,
        ..ffi::Input::of::<u8>(&[], c"raw")
    };
    // SAFETY: the input describes no memory.
    options.in_c(|options| unsafe {
        ffi::Owned::new(ffi::warpmsm_bases_free, |handle, error| {
            ffi::warpmsm_bases_new(group.as_ptr(), &no_points, options, handle, error)
        })
    })?;
    *OPTIONS.write().unwrap_or_else(PoisonError::into_inner) = options;
    Ok(())
}

/// The sum of `scalars[i] * points[i]`, or `None` if it is left to the caller's own library: when
/// it is tiny, in a group that this build of warpmsm lacks, or refused as bad input. An error is
/// warpmsm's own failure, such as a lack of memory.
pub fn msm<P: Point, S: Scalar<P>>(points: &[P], scalars: &[S]) -> Option<Result<P>> {
    if points.len() < MIN_TERMS || points.len() != scalars.len() {
        return None;
    }
    P::group().inspect_err(note_declined).ok()?;
    let sum = match find(points) {
        Some((bases, offset)) => bases.msm(Terms::at(offset, scalars)),
        None => crate::msm(points, scalars, &current_options()),
    };
    match sum {
        Err(error) if error.kind() == ErrorKind::BadInput => None,
        sum => Some(sum),
    }
}

/// Overwrites coefficients with the values at the powers of `root`, both in natural order. It gives
/// `None`, and changes nothing, where that is left to the caller's own library, as for [`msm`].
///
/// It runs on the CPU, since copying the values to a GPU and back would take about as long.
pub fn fft<P: Point, F: FieldElement<P>>(values: &mut [F], root: F) -> Option<Result<()>> {
    // SAFETY: `F` is a `FieldElement` of that group.
    unsafe { fft_in(P::group().ok()?, F::FORMAT, values, root) }
}

/// # Safety
///
/// `F` must meet what `FieldElement` asks, for that group and format.
pub(crate) unsafe fn fft_in<F>(
    group: &CStr,
    format: &'static CStr,
    values: &mut [F],
    root: F,
) -> Option<Result<()>> {
    if values.len() < MIN_VALUES {
        return None;
    }
    let options = current_options().device("cpu");
    let domain = Domain::in_group(group, format, values.len(), Some(root), &options).ok()?;
    Some(domain.ntt_in_place(values, &NttOptions::default()))
}

pub(crate) fn declined_types() -> Vec<&'static str> {
    DECLINED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .clone()
}

fn note_declined(error: &Error) {
    let mut causes = DECLINED.lock().unwrap_or_else(PoisonError::into_inner);
    let cause = error.to_string();
    if !causes.contains(&cause.as_str()) {
        causes.push(cause.leak());
    }
}

fn current_options() -> Options {
    OPTIONS
        .read()
        .unwrap_or_else(PoisonError::into_inner)
        .clone()
}

/// The newest resident bases that hold all those points, and where among them the points start.
fn find<P: Point>(points: &[P]) -> Option<(Bases<P>, usize)> {
    let address = points.as_ptr().addr();
    let resident = RESIDENT.read().unwrap_or_else(PoisonError::into_inner);
    resident.iter().rev().find_map(|entry| {
        let bases: &Bases<P> = entry.bases.downcast_ref()?;
        let offset = address.checked_sub(entry.start)? / size_of::<P>();
        (offset + points.len() <= bases.len()).then(|| (bases.clone(), offset))
    })
}

/// Keeps points resident while `work` runs. It serves a key that something else owns.
///
/// Calls may nest, or overlap on several threads. Each makes its own copy on the device, and an MSM
/// takes the newest copy that has all its points.
pub fn with_resident<P: Point, T>(
    points: &[P],
    options: &Options,
    work: impl FnOnce() -> T,
) -> Result<T> {
    let _registration = Registration::new(points, options)?;
    Ok(work())
}

/// Points that also stay on a device. [`msm`] recognises any slice of them.
///
/// It owns them and lends them only immutably, so the two copies cannot come to differ.
pub struct Resident<P> {
    _registration: Registration, // Dropped before the points.
    points: Vec<P>,
}

impl<P: Point> Resident<P> {
    /// Tests the points, and copies them to the device that the options choose. An error
    /// [gives them back](crate::Error::into_key).
    pub fn new(points: Vec<P>, options: &Options) -> Result<Self> {
        match Registration::new(&points, options) {
            Ok(_registration) => Ok(Self {
                _registration,
                points,
            }),
            Err(error) => Err(error.holding(points)),
        }
    }

    /// Frees the device's copy, and gives the points back.
    pub fn into_inner(self) -> Vec<P> {
        self.points
    }
}

impl<P> Deref for Resident<P> {
    type Target = [P];

    fn deref(&self) -> &[P] {
        &self.points
    }
}

/// Keeps a slice resident. Whoever holds it must own or borrow the slice, and neither change nor free that
/// first.
pub(crate) struct Registration(Option<Arc<Entry>>);

impl Registration {
    pub(crate) fn new<P: Point>(points: &[P], options: &Options) -> Result<Self> {
        if points.len() < MIN_TERMS {
            return P::group().map(|_| Self(None));
        }
        let entry = Arc::new(Entry {
            start: points.as_ptr().addr(),
            bases: Box::new(Bases::new(points, options)?),
        });
        let mut resident = RESIDENT.write().unwrap_or_else(PoisonError::into_inner);
        resident.push(Arc::clone(&entry));
        Ok(Self(Some(entry)))
    }
}

impl Drop for Registration {
    /// Freeing the bases may wait for a GPU, so they go with the field, after the lock is released.
    fn drop(&mut self) {
        let Some(own) = &self.0 else { return };
        let mut resident = RESIDENT.write().unwrap_or_else(PoisonError::into_inner);
        resident.retain(|entry| !Arc::ptr_eq(entry, own));
    }
}

#[cfg(all(test, feature = "ark06"))]
mod tests {
    use std::sync::mpsc::channel;
    use std::{panic, thread};

    use ark_bn254::G1Affine;
    use ark_ec::AffineRepr;

    use super::*;

    fn offset_of(points: &[G1Affine]) -> Option<usize> {
        find(points).map(|(_, offset)| offset)
    }

    fn keeping<T>(points: &[G1Affine], work: impl FnOnce() -> T) -> T {
        with_resident(points, &Options::default().device("cpu"), work).unwrap()
    }

    #[test]
    fn slices_are_found_only_while_they_are_resident() {
        let points = vec![G1Affine::generator(); 100];
        let resident = Resident::new(points.clone(), &Options::default()).unwrap();
        assert_eq!(offset_of(&resident), Some(0));
        assert_eq!(offset_of(&resident[60..]), Some(60));
        assert_eq!(offset_of(&points), None);
        assert_eq!(offset_of(&resident.into_inner()), None);
        let within = with_resident(&points, &Options::default(), || offset_of(&points[7..]));
        assert_eq!((within, offset_of(&points)), (Ok(Some(7)), None));
    }

    #[test]
    fn an_inner_residency_neither_hides_nor_ends_the_outer_one() {
        let points = vec![G1Affine::generator(); 100];
        for inner in [0..100, 0..40, 10..50] {
            keeping(&points, || {
                keeping(&points[inner.clone()], || {
                    assert_eq!(offset_of(&points[inner.clone()]), Some(0));
                    assert_eq!(offset_of(&points[60..]), Some(60));
                });
                assert_eq!(offset_of(&points[10..50]), Some(10));
            });
            assert_eq!(offset_of(&points[inner]), None);
        }
    }

    #[test]
    fn a_panic_ends_only_the_residency_that_it_leaves() {
        let points = vec![G1Affine::generator(); 100];
        keeping(&points[..50], || {
            assert!(panic::catch_unwind(|| keeping(&points, || panic!("the prover's"))).is_err());
            assert_eq!(offset_of(&points[..50]), Some(0));
            assert_eq!(offset_of(&points), None);
        });
    }

    #[test]
    fn a_residency_outlasts_an_older_one_on_another_thread() {
        let points = &vec![G1Affine::generator(); 100];
        let ((has_begun, beginning), (may_end, ending)) = (channel(), channel::<()>());
        thread::scope(|threads| {
            let older = threads.spawn(move || {
                keeping(points, || {
                    has_begun.send(()).unwrap();
                    ending.recv().unwrap_err();
                })
            });
            beginning.recv().unwrap();
            keeping(points, move || {
                drop(may_end);
                older.join().unwrap();
                assert_eq!(offset_of(points), Some(0));
            });
        });
        assert_eq!(offset_of(points), None);
    }

    #[test]
    fn bad_options_are_refused_at_once() {
        let error = set_options(&Options::default().device("gpu")).unwrap_err();
        assert!(error.to_string().contains("gpu"), "{error}");
    }
}
