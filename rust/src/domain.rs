use std::ffi::CStr;
use std::marker::PhantomData;
use std::sync::Arc;
use std::{ptr, slice};

use crate::error::check;
use crate::{ffi, FieldElement, Options, Point, Result, Scalars};

/// How the values of a row are listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// By their index.
    #[default]
    Natural,
    /// By their index with its bits reversed.
    BitReversed,
}

/// Which transform to make. One is fastest where its two orders differ.
#[derive(Clone, Copy, Debug)]
pub struct NttOptions<F> {
    coset: Option<F>,
    input_order: Order,
    output_order: Order,
}

impl<F> Default for NttOptions<F> {
    fn default() -> Self {
        Self {
            coset: None,
            input_order: Order::Natural,
            output_order: Order::Natural,
        }
    }
}

impl<F> NttOptions<F> {
    /// The values are those at `coset * root^i`. It must not be zero.
    pub fn coset(mut self, coset: F) -> Self {
        self.coset = Some(coset);
        self
    }

    /// The order of what goes in.
    pub fn input_order(mut self, order: Order) -> Self {
        self.input_order = order;
        self
    }

    /// The order of the results.
    pub fn output_order(mut self, order: Order) -> Self {
        self.output_order = order;
        self
    }

    /// What `call` is given is valid until it returns.
    fn in_c<T>(
        &self,
        format: &'static CStr,
        call: impl FnOnce(&ffi::warpmsm_ntt_options) -> T,
    ) -> T {
        let name = |order| match order {
            Order::Natural => c"natural".as_ptr(),
            Order::BitReversed => c"bit_reversed".as_ptr(),
        };
        with_constant(self.coset.as_ref(), format, |coset| {
            call(&ffi::warpmsm_ntt_options {
                struct_size: size_of::<ffi::warpmsm_ntt_options>(),
                coset,
                input_order: name(self.input_order),
                output_order: name(self.output_order),
            })
        })
    }
}

/// The powers of a root of unity in the field `F`, with the twiddles for number-theoretic
/// transforms over them. The input is whole rows of the domain's size, end to end. Clones share the
/// twiddles.
#[derive(Clone)]
pub struct Domain<F> {
    kept: Arc<ffi::Owned<ffi::warpmsm_domain>>,
    format: &'static CStr,
    field: PhantomData<fn() -> F>,
}

impl<F> Domain<F> {
    /// `P` is any type of point whose scalars are `F`, and the size is a power of two. With no
    /// `root` it has that of arkworks. Of the options, the device and the threads count.
    pub fn new<P: Point>(size: usize, root: Option<F>, options: &Options) -> Result<Self>
    where
        F: FieldElement<P>,
    {
        // SAFETY: `F` is a `FieldElement` of that group.
        unsafe { Self::in_group(P::group()?, F::FORMAT, size, root, options) }
    }

    /// # Safety
    ///
    /// `F` must meet what `FieldElement` asks, for that group and format.
    pub(crate) unsafe fn in_group(
        group: &CStr,
        format: &'static CStr,
        size: usize,
        root: Option<F>,
        options: &Options,
    ) -> Result<Self> {
        let group = group.as_ptr();
        let kept = options.in_c(|options| {
            // SAFETY: `root` is null or describes one scalar, which is not kept.
            with_constant(root.as_ref(), format, |root| unsafe {
                ffi::Owned::new(ffi::warpmsm_domain_free, |handle, error| {
                    ffi::warpmsm_domain_new(group, size, ptr::null(), root, options, handle, error)
                })
            })
        })?;
        Ok(Self {
            kept: Arc::new(kept),
            format,
            field: PhantomData,
        })
    }

    /// A polynomial's values, from its coefficients. They stay on the domain's device, where an MSM
    /// reads them. One shorter row, in natural order, is padded with zeros.
    pub fn ntt(&self, coefficients: &[F], options: &NttOptions<F>) -> Result<Scalars<F>> {
        self.transform(false, coefficients, options)
    }

    /// The inverse of [`ntt`](Self::ntt).
    pub fn intt(&self, values: &[F], options: &NttOptions<F>) -> Result<Scalars<F>> {
        self.transform(true, values, options)
    }

    /// Overwrites coefficients with their values. Bad input leaves them as they were.
    pub fn ntt_in_place(&self, values: &mut [F], options: &NttOptions<F>) -> Result<()> {
        self.transform_in_place(false, values, options)
    }

    /// The inverse of [`ntt_in_place`](Self::ntt_in_place).
    pub fn intt_in_place(&self, values: &mut [F], options: &NttOptions<F>) -> Result<()> {
        self.transform_in_place(true, values, options)
    }

    fn transform(
        &self,
        is_inverse: bool,
        input: &[F],
        options: &NttOptions<F>,
    ) -> Result<Scalars<F>> {
        let call = if is_inverse {
            ffi::warpmsm_intt
        } else {
            ffi::warpmsm_ntt
        };
        let input = ffi::Input::of(input, self.format);
        // SAFETY: the input describes the slice, which is not kept.
        options.in_c(self.format, |options| unsafe {
            Scalars::made_by(|handle, error| call(self.kept.get(), &input, options, handle, error))
        })
    }

    fn transform_in_place(
        &self,
        is_inverse: bool,
        values: &mut [F],
        options: &NttOptions<F>,
    ) -> Result<()> {
        let call = if is_inverse {
            ffi::warpmsm_intt_in_place
        } else {
            ffi::warpmsm_ntt_in_place
        };
        let values = ffi::warpmsm_values {
            struct_size: size_of::<ffi::warpmsm_values>(),
            data: values.as_mut_ptr().cast(),
            count: values.len(),
            on_gpu: 0,
            stream: ptr::null_mut(),
        };
        options.in_c(self.format, |options| {
            // SAFETY: `new` required a `FieldElement`, so the results are valid values.
            check(|error| unsafe { call(self.kept.get(), &values, options, error) })
        })
    }
}

/// `call` gets an input of that one scalar, or null.
fn with_constant<F, T>(
    constant: Option<&F>,
    format: &'static CStr,
    call: impl FnOnce(*const ffi::Input) -> T,
) -> T {
    let input = constant.map(|constant| ffi::Input::of(slice::from_ref(constant), format));
    call(input.as_ref().map_or(ptr::null(), ptr::from_ref))
}
