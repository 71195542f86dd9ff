use std::marker::PhantomData;
use std::ops::{Bound, Range, RangeBounds};
use std::sync::Arc;

use crate::{ffi, Options, Point, Result, Scalar};

/// Scalars that are copied once, and stay on their device for many MSMs, in any group
/// of the same order. Clones and slices share the memory.
#[derive(Clone)]
pub struct Scalars<S> {
    kept: Arc<ffi::Owned<ffi::warpmsm_scalars>>,
    range: Range<usize>,
    kind: PhantomData<fn() -> S>,
}

impl<S> Scalars<S> {
    /// `P` is any type of point that they will multiply. Of the options, the device counts.
    pub fn new<P: Point>(scalars: &[S], options: &Options) -> Result<Self>
    where
        S: Scalar<P>,
    {
        let (group, input) = (P::group()?, ffi::Input::of(scalars, S::FORMAT));
        // SAFETY: the input describes `scalars`, which are not kept.
        options.in_c(|options| unsafe {
            Self::made_by(|handle, error| {
                ffi::warpmsm_scalars_new(group.as_ptr(), &input, options, handle, error)
            })
        })
    }

    /// # Safety
    ///
    /// If `make` succeeds, it must write the handle of new scalars.
    pub(crate) unsafe fn made_by(
        make: impl FnOnce(*mut *mut ffi::warpmsm_scalars, *mut ffi::Message) -> ffi::Status,
    ) -> Result<Self> {
        let kept = ffi::Owned::new(ffi::warpmsm_scalars_free, make)?;
        Ok(Self {
            range: 0..(*ffi::warpmsm_scalars_input(kept.get())).count,
            kept: Arc::new(kept),
            kind: PhantomData,
        })
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    /// Some of them.
    ///
    /// # Panics
    ///
    /// If the range does not lie within them, as a slice's would.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Self {
        let (start, end) = (range.start_bound().cloned(), range.end_bound().cloned());
        let places = vec![(); self.len()]; // It takes no memory, and checks the range.
        let count = places[(start, end)].len();
        let skipped = self.len() - places[(start, Bound::Unbounded)].len();
        let first = self.range.start + skipped;
        Self {
            kept: Arc::clone(&self.kept),
            range: first..first + count,
            kind: PhantomData,
        }
    }

    /// Valid while `self` is.
    pub(crate) fn input(&self) -> ffi::Input {
        // SAFETY: the handle is alive, and holds the input.
        let all = unsafe { *ffi::warpmsm_scalars_input(self.kept.get()) };
        ffi::Input {
            struct_size: size_of::<ffi::Input>(),
            data: all.data.wrapping_byte_add(self.range.start * all.stride),
            count: self.len(),
            ..all
        }
    }
}
