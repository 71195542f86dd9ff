use ark_bn254::{Fr, G1Affine, G2Affine};
use ark_ec::{AffineRepr, CurveGroup};
use warpmsm::prover::{self, Resident};
use warpmsm::{Bases, ErrorKind, Future, Scalars, Terms};

use crate::options;

fn multiple<P: AffineRepr<ScalarField = Fr>>(log: i128) -> P {
    (P::generator() * Fr::from(log)).into_affine()
}

/// The multiples from 0 to 49.
fn points<P: AffineRepr<ScalarField = Fr>>() -> Vec<P> {
    (0..50).map(multiple).collect()
}

fn bases() -> Bases<G1Affine> {
    Bases::new(&points(), &options()).unwrap()
}

#[test]
fn ranges_indices_and_batches() {
    let bases = bases();
    assert_eq!((bases.len(), bases.is_empty()), (50, false));
    assert_eq!(bases.msm(&[9i8, -3]), Ok(multiple(-3)));
    assert_eq!(
        bases.msm(Terms::at(48, &[1i128 << 100, 1])),
        Ok(multiple((48 << 100) + 49))
    );
    assert_eq!(
        bases.msm(Terms::indexed(&[7usize, 2, 7], &[1u8, 10, 100])),
        Ok(multiple(727))
    );

    let rows = [vec![Fr::from(5); 3], vec![]];
    assert_eq!(bases.msm_batch(&rows), Ok(vec![multiple(15), multiple(0)]));
    let one_hot = [[3u16, 40], [0, 0]];
    let sums = bases.msm_batch(one_hot.iter().map(|row| Terms::sum_of(row)));
    assert_eq!(sums, Ok(vec![multiple(43), multiple(0)]));
    assert_eq!(bases.msm_batch(&rows[..0]), Ok(vec![]));
}

/// The other tests leave the method to its default, as users do. Not every card has "tensor".
#[test]
fn a_method_may_be_named() {
    let points = points::<G1Affine>();
    let sum = |method| warpmsm::msm(&points[1..4], &[100u8, 10, 1], &options().method(method));
    for method in ["auto", "integer", "affine"] {
        assert_eq!(sum(method), Ok(multiple(123)), "{method}");
    }
    let error = sum("fastest").unwrap_err();
    assert!(error.to_string().contains("unknown method"), "{error}");
}

#[test]
fn shared_scalars_serve_both_groups_without_waiting() {
    let (g1, g2) = (
        bases(),
        Bases::<G2Affine>::new(&points(), &options()).unwrap(),
    );
    let values: Vec<Fr> = (0..5).map(Fr::from).collect();
    let all = Scalars::new::<G1Affine>(&values, &options()).unwrap();
    let part = all.slice(1..).slice(2..=3);
    warpmsm::scope(|scope| {
        let first = scope.submit(&g1, &all).unwrap();
        let second = scope.submit(&g2, Terms::at(10, &part)).unwrap();
        std::mem::forget(scope.submit(&g1, &values));
        drop(g1);
        while !first.is_done() {
            std::thread::yield_now();
        }
        assert_eq!(first.wait(), Ok(multiple(30)));
        assert_eq!(second.wait(), Ok(multiple(3 * 10 + 4 * 11)));
    });
}

#[test]
#[should_panic(expected = "out of range")]
fn a_slice_of_scalars_must_lie_within_them() {
    Scalars::new::<G1Affine>(&[1u8, 2], &options())
        .unwrap()
        .slice(1..3);
}

#[test]
fn errors_name_their_cause() {
    let bases = bases();
    let mixed = [Terms::sum_of(&[1]), Terms::from(&[1u8])];
    let late = warpmsm::scope(|scope| scope.submit(&bases, &[1u8; 51])?.wait());
    let with = |options| Bases::<G1Affine>::new(&points(), &options).map(drop);
    for (result, kind, words) in [
        (
            bases.msm(Terms::sum_of(&[0, -1])).map(drop),
            ErrorKind::BadInput,
            "position 1",
        ),
        (
            bases.msm_batch(mixed).map(drop),
            ErrorKind::BadInput,
            "only some rows",
        ),
        (late.map(drop), ErrorKind::BadInput, "length mismatch"),
        (with(options().device("cuda:99")), ErrorKind::Device, ""),
        (with(options().validate("a\0")), ErrorKind::BadInput, "NUL"),
        (bases.save("/absent/table"), ErrorKind::File, "absent"),
    ] {
        let error = result.unwrap_err();
        assert!(
            error.kind() == kind && error.to_string().contains(words),
            "{error:?}"
        );
    }
}

#[test]
fn a_saved_table_loads_only_as_its_own_group() {
    let path = std::env::temp_dir().join(format!("warpmsm-rust-{}", std::process::id()));
    let bases = Bases::<G1Affine>::new(&points(), &options().precompute(3)).unwrap();
    bases.save(&path).unwrap();
    let loaded = Bases::<G1Affine>::load(&path, &options()).unwrap();
    assert_eq!(loaded.msm(&[0u8, 0, 21]), Ok(multiple(42)));
    let error = Bases::<G2Affine>::load(&path, &options()).err().unwrap();
    assert_eq!(
        error.to_string(),
        "the bases are of bn254_g1, not of bn254_g2"
    );
    std::fs::remove_file(path).unwrap();
}

#[test]
fn points_that_were_resident_may_change() {
    let resident = Resident::<G1Affine>::new(points(), &options()).unwrap();
    assert_eq!(
        prover::msm(&resident[10..], &[1u8; 40]),
        Some(Ok(multiple(1180)))
    );
    assert_eq!(prover::msm(&resident[..3], &[1u8; 3]), None);
    assert_eq!(prover::msm(&resident[..40], &[1u8; 39]), None);
    let mut points = resident.into_inner();
    points[10] = multiple(11);
    assert_eq!(
        prover::msm(&points[10..], &[1u8; 40]),
        Some(Ok(multiple(1181)))
    );
}

#[test]
fn threads_share_everything() {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<(
        warpmsm::Error,
        Scalars<Fr>,
        Terms<G1Affine>,
        Future<G1Affine>,
        Resident<G1Affine>,
    )>();
    let bases = &bases();
    std::thread::scope(|threads| {
        for k in 0..4 {
            threads.spawn(move || assert_eq!(bases.msm(&[0, k]), Ok(multiple(k))));
        }
    });
    assert_eq!(warpmsm::version(), env!("CARGO_PKG_VERSION"));
}
