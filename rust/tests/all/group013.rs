use group013 as group;
use halo2curves::secp256r1;
use warpmsm::group013 as adapter;

#[path = "group_traits.rs"]
mod traits;
use traits::{agrees, terms, transforms};

#[test]
fn the_curves_of_three_crates() {
    agrees::<halo2curves::bn256::G2Affine>("halo2_compressed");
    agrees::<pasta_curves05::EpAffine>("halo2_compressed");
    agrees::<bls12_381::G1Affine>("zcash_compressed");
    agrees::<bls12_381::G2Affine>("zcash_compressed");
    transforms::<pasta_curves05::Fp>();
    transforms::<bls12_381::Scalar>();
}

#[test]
fn another_curve_is_declined_with_its_name() {
    let (scalars, points, _) = terms::<secp256r1::Secp256r1Affine>();
    assert_eq!(adapter::try_msm(&scalars, &points), None);
    let error = adapter::msm(&points, &scalars, &crate::options()).unwrap_err();
    let cause = error.to_string();
    assert!(cause.contains("::Secp256r1Affine is not laid out as a point of any group"));
    assert!(warpmsm::warnings().contains(&cause.as_str()));
    assert!(!adapter::try_fft(&mut [scalars[1]; 256], scalars[1], 8));
}
