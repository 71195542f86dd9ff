use blst::*;

use crate::options;

macro_rules! agrees {
    ($name:ident, $jacobian:ty, $affine:ty, $generator:ident, $double:ident, $to_affine:ident) => {
        #[test]
        fn $name() {
            let mut points = [<$jacobian>::default(); 5];
            let mut affine = [<$affine>::default(); 5];
            let scalars: Vec<_> = (1..=5).map(|byte| blst_scalar { b: [byte; 32] }).collect();
            let mut in_montgomery_form = [blst_fr::default(); 5];
            // SAFETY: each pointer is to one value of its type. The first point stays infinity.
            unsafe {
                let mut point = *$generator();
                for i in 1..5 {
                    $double(&mut points[i], &point);
                    point = points[i];
                    $to_affine(&mut affine[i], &point);
                    blst_fr_from_scalar(&mut in_montgomery_form[i], &scalars[i]);
                }
            }
            let bytes: Vec<u8> = scalars.iter().flat_map(|scalar| scalar.b).collect();
            let expected = affine[1..].mult(&bytes[32..], 255);
            assert_eq!(
                warpmsm::msm(&points, &in_montgomery_form, &options()),
                Ok(expected)
            );

            let mut expected_affine = <$affine>::default();
            // SAFETY: as above.
            unsafe { $to_affine(&mut expected_affine, &expected) };
            assert_eq!(
                warpmsm::msm(&affine, &scalars, &options()),
                Ok(expected_affine)
            );
        }
    };
}

agrees!(
    g1,
    blst_p1,
    blst_p1_affine,
    blst_p1_generator,
    blst_p1_double,
    blst_p1_to_affine
);
agrees!(
    g2,
    blst_p2,
    blst_p2_affine,
    blst_p2_generator,
    blst_p2_double,
    blst_p2_to_affine
);
