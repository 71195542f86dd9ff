use std::ffi::{CStr, CString};
use std::marker::PhantomData;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr;
use std::sync::Arc;

use crate::elements::written_by;
use crate::error::check;
use crate::options::c_string;
use crate::{ffi, Error, Options, Point, Result, Scalar, Terms};

/// The sum of `scalars[i] * points[i]`. By default a point outside the prime-order subgroup is an
/// error. [`Bases`] pay for that test only once.
pub fn msm<P: Point, S: Scalar<P>>(points: &[P], scalars: &[S], options: &Options) -> Result<P> {
    let group = P::group()?;
    // SAFETY: it is their group.
    unsafe { msm_in(group, points, scalars, options) }
}

/// # Safety
///
/// A point of `group` in the format of `P` must be a valid `P`.
pub(crate) unsafe fn msm_in<P: Point, S: Scalar<P>>(
    group: &CStr,
    points: &[P],
    scalars: &[S],
    options: &Options,
) -> Result<P> {
    let points = ffi::Input::of(points, P::FORMAT);
    let scalars = ffi::Input::of(scalars, S::FORMAT);
    let sums = options.in_c(|options| {
        written_by(1, |sum, error| {
            ffi::warpmsm_msm(group.as_ptr(), &points, &scalars, options, sum, error)
        })
    })?;
    Ok(sums[0])
}

/// Points that are copied and checked once, and stay on their device for many MSMs. Clones share
/// that memory.
#[derive(Clone)]
pub struct Bases<P> {
    kept: Arc<ffi::Owned<ffi::warpmsm_bases>>,
    kind: PhantomData<fn() -> P>,
}

impl<P: Point> Bases<P> {
    /// The options hold for later calls too.
    pub fn new(points: &[P], options: &Options) -> Result<Self> {
        let (group, input) = (P::group()?, ffi::Input::of(points, P::FORMAT));
        // SAFETY: the input describes `points`, which are not kept.
        let kept = options.in_c(|options| unsafe {
            ffi::Owned::new(ffi::warpmsm_bases_free, |handle, error| {
                ffi::warpmsm_bases_new(group.as_ptr(), &input, options, handle, error)
            })
        })?;
        Self::holding(kept)
    }

    /// Reads what [`save`](Self::save) wrote, onto any device.
    pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let path = c_path(path.as_ref())?;
        // SAFETY: the path is a C string.
        let kept = options.in_c(|options| unsafe {
            ffi::Owned::new(ffi::warpmsm_bases_free, |handle, error| {
                ffi::warpmsm_bases_load(path.as_ptr(), options, handle, error)
            })
        })?;
        Self::holding(kept)
    }

    /// Writes the bases and their table. If that fails, a file that was there is left whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = c_path(path.as_ref())?;
        // SAFETY: the handle is alive, and the path is a C string.
        check(|error| unsafe { ffi::warpmsm_bases_save(self.handle(), path.as_ptr(), error) })
    }

    /// One MSM. `terms` is a slice of scalars, [`Scalars`](crate::Scalars) or [`Terms`].
    pub fn msm<'a>(&self, terms: impl Into<Terms<'a, P>>) -> Result<P> {
        let terms = terms.into();
        let (bases, scalars) = (self.handle(), terms.scalar_pointer());
        // SAFETY: `terms` borrows what its inputs describe, and the bases are of the group of `P`.
        let sums = unsafe {
            written_by(1, |sum, error| match &terms.indices {
                Some(list) => ffi::warpmsm_bases_msm_indexed(bases, scalars, list, sum, error),
                None => ffi::warpmsm_bases_msm(bases, scalars, terms.offset, sum, error),
            })
        }?;
        Ok(sums[0])
    }

    /// One MSM for each row, computed together. Rows may differ in length, but must be of one kind:
    /// all with indices or none, and all with scalars of one type, or none.
    pub fn msm_batch<'a>(
        &self,
        rows: impl IntoIterator<Item = impl Into<Terms<'a, P>>>,
    ) -> Result<Vec<P>> {
        let rows: Vec<Terms<P>> = rows.into_iter().map(Into::into).collect();
        let scalars: Vec<_> = rows.iter().filter_map(|row| row.scalars).collect();
        let indices: Vec<_> = rows.iter().filter_map(|row| row.indices).collect();
        let offsets: Vec<_> = rows.iter().map(|row| row.offset).collect();
        for (list, name) in [(&scalars, "scalars"), (&indices, "indices")] {
            if !list.is_empty() && list.len() != rows.len() {
                return Err(Error::bad_input(format!("only some rows have {name}")));
            }
        }
        let (bases, count) = (self.handle(), rows.len());
        let scalars = if scalars.is_empty() {
            ptr::null()
        } else {
            scalars.as_ptr()
        };
        // SAFETY: as in `msm`, and each list that is passed has an entry for each row.
        unsafe {
            written_by(count, |sums, error| {
                if indices.is_empty() {
                    ffi::warpmsm_bases_msm_batch(
                        bases,
                        scalars,
                        offsets.as_ptr(),
                        count,
                        sums,
                        error,
                    )
                } else {
                    ffi::warpmsm_bases_msm_batch_indexed(
                        bases,
                        scalars,
                        indices.as_ptr(),
                        count,
                        sums,
                        error,
                    )
                }
            })
        }
    }

    /// How many points there are.
    pub fn len(&self) -> usize {
        // SAFETY: the handle is alive.
        unsafe { ffi::warpmsm_bases_size(self.handle()) }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Where they are: `"cuda:N"`, several of those with commas, or `"cpu"`.
    pub fn device(&self) -> &str {
        // SAFETY: the string lives as long as the handle.
        ffi::text(unsafe { CStr::from_ptr(ffi::warpmsm_bases_device(self.handle())) })
    }

    pub(crate) fn handle(&self) -> *const ffi::warpmsm_bases {
        self.kept.get()
    }

    fn holding(kept: ffi::Owned<ffi::warpmsm_bases>) -> Result<Self> {
        // SAFETY: the string lives as long as the handle.
        let group = unsafe { CStr::from_ptr(ffi::warpmsm_bases_group(kept.get())) };
        let wanted = P::group()?;
        if group != wanted {
            let (group, wanted) = (ffi::text(group), ffi::text(wanted));
            return Err(Error::bad_input(format!(
                "the bases are of {group}, not of {wanted}"
            )));
        }
        Ok(Self {
            kept: Arc::new(kept),
            kind: PhantomData,
        })
    }
}

pub(crate) fn c_path(path: &Path) -> Result<CString> {
    c_string(path.as_os_str().as_bytes())
}
