//! What holds for each version of arkworks.

use warpmsm::prover::{self, with_resident, Resident};
use warpmsm::{Bases, Domain, ErrorKind, FieldElement, NttOptions, Order, Point};

use super::adapter::{Accelerated, Affine, Groth16Key, Group, KzgKey, Offloaded};
use super::constraints::{ConstraintSynthesizer, ConstraintSystemRef, SynthesisError};
use super::ec::pairing::Pairing;
use super::ec::{AffineRepr, CurveGroup, VariableBaseMSM};
use super::ff::{BigInt, FftField, Field, PrimeField};
use super::groth16::{prepare_verifying_key, Groth16, ProvingKey};
use super::poly::univariate::DensePolynomial;
use super::poly::{DenseUVPolynomial, EvaluationDomain, Radix2EvaluationDomain};
use super::poly_commit::kzg10::{Powers, KZG10};
use super::serialize::{CanonicalDeserialize, CanonicalSerialize};
use super::standard::rand::Rng;
use super::standard::{test_rng, UniformRand};
use super::{
    bls12_377, bls12_381, bn254, bw6_761, ed25519, ed_on_bls12_381, grumpkin, pallas, secp256k1,
    vesta,
};
use crate::options;

/// With infinity, and equal and opposite points.
fn terms<G: CurveGroup>() -> (Vec<G>, Vec<G::ScalarField>) {
    let rng = &mut test_rng();
    let step = G::generator() * G::ScalarField::rand(rng);
    let mut points = vec![G::zero(), step, step, -step];
    points.extend((0..40).scan(step, |point, _| Some(*point.double_in_place())));
    let scalars = points.iter().map(|_| UniformRand::rand(rng)).collect();
    (points, scalars)
}

fn agrees<G: Offloaded>() {
    let (points, scalars) = terms::<G>();
    let points = G::normalize_batch(&points);
    let integers: Vec<_> = scalars.iter().map(|scalar| scalar.into_bigint()).collect();
    let expected = G::msm_unchecked(&points, &scalars);
    let options = options();
    assert_eq!(
        warpmsm::msm(&points, &scalars, &options),
        Ok(expected.into_affine())
    );
    assert_eq!(
        warpmsm::msm(&points[..1], &integers[..1], &options),
        Ok(G::Affine::zero())
    );

    let wrapped = Affine::<G>::wrap_slice(&points);
    assert_eq!(Group::<G>::msm_bigint(wrapped, &integers).0, expected);
    for count in [3, 40] {
        let sum = Group::<G>::msm_unchecked(wrapped, &scalars[..count]);
        assert_eq!(sum.0, G::msm_unchecked(&points, &scalars[..count]));
    }
}

#[test]
fn every_curve_that_both_have() {
    agrees::<bls12_377::G1Projective>();
    agrees::<bls12_377::G2Projective>();
    agrees::<bls12_381::G1Projective>();
    agrees::<bls12_381::G2Projective>();
    agrees::<bn254::G1Projective>();
    agrees::<bn254::G2Projective>();
    agrees::<bw6_761::G1Projective>();
    agrees::<bw6_761::G2Projective>();
    agrees::<ed25519::EdwardsProjective>();
    agrees::<ed_on_bls12_381::EdwardsProjective>();
    agrees::<grumpkin::Projective>();
    agrees::<pallas::Projective>();
    agrees::<secp256k1::Projective>();
    agrees::<vesta::Projective>();
}

#[test]
fn projective_points_are_read_as_they_are() {
    let (points, scalars) = terms::<bn254::G2Projective>();
    let expected = points.iter().zip(&scalars).map(|(p, s)| *p * s).sum();
    assert_eq!(warpmsm::msm(&points, &scalars, &options()), Ok(expected));
}

#[test]
fn another_model_of_a_curve_is_refused() {
    let point = ed_on_bls12_381::SWAffine::generator();
    let error = warpmsm::msm(&[point], &[1u8], &options()).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("not laid out as a point of any group"),
        "{error}"
    );
}

#[test]
fn a_group_that_warpmsm_lacks_stays_with_arkworks() {
    let point = ed_on_bls12_381::SWAffine::generator();
    let points = [point; 40];
    let sum =
        Group::<ed_on_bls12_381::SWProjective>::msm(Affine::wrap_slice(&points), &[2.into(); 40]);
    assert_eq!(sum, Ok(Group(point * ed_on_bls12_381::Fr::from(80))));
}

/// A point of the curve that arkworks finds to be outside the subgroup.
fn outsider<P: AffineRepr>() -> P {
    let (rng, mut bytes) = (&mut test_rng(), vec![0u8; P::zero().compressed_size()]);
    loop {
        rng.fill(&mut bytes[..]);
        if let Some(point) = P::from_random_bytes(&bytes).filter(|point| point.check().is_err()) {
            return point;
        }
    }
}

fn gives_the_stock_sums<G: Offloaded>(points: &[G::Affine]) {
    let (_, scalars) = terms::<G>();
    let integers: Vec<_> = scalars.iter().map(|scalar| scalar.into_bigint()).collect();
    let wrapped = Affine::<G>::wrap_slice(points);
    assert_eq!(
        Group::<G>::msm(wrapped, &scalars),
        G::msm(points, &scalars).map(Group)
    );
    assert_eq!(
        Group::<G>::msm_bigint(wrapped, &integers[..40]).0,
        G::msm_bigint(points, &integers[..40])
    );
}

/// The adapter gives the stock sums, and every other call refuses the points.
fn meets_an_outsider<G: Offloaded>() {
    let (points, scalars) = terms::<G>();
    let (mut points, options) = (G::normalize_batch(&points), options());
    assert!(matches!(prover::msm(&points, &scalars), Some(Ok(_))));
    points[7] = outsider();
    gives_the_stock_sums::<G>(&points);

    for error in [
        warpmsm::msm(&points, &scalars, &options).err(),
        Bases::new(&points, &options).err(),
        with_resident(&points, &options, || unreachable!()).err(),
        Resident::new(points.clone(), &options).err(),
    ] {
        let error = error.unwrap();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert_eq!(
            error.to_string(),
            "the point at index 7 is not in the prime-order subgroup"
        );
    }
    let error = Resident::new(points.clone(), &options).err().unwrap();
    assert_eq!(error.into_key(), Some(points));
}

#[test]
fn a_point_outside_the_subgroup_of_g1() {
    meets_an_outsider::<bls12_381::G1Projective>();
}

#[test]
fn a_point_outside_the_subgroup_of_g2() {
    meets_an_outsider::<bn254::G2Projective>();
}

#[test]
fn a_point_outside_the_subgroup_of_an_edwards_curve() {
    meets_an_outsider::<ed_on_bls12_381::EdwardsProjective>();
}

#[test]
fn points_off_the_curve_get_the_stock_sums() {
    options();
    // Each list lies on one other curve, so the order of arkworks' additions does not matter.
    for (x, y) in [(1, 3), (0, 0)] {
        let point = bn254::G1Affine::new_unchecked(x.into(), y.into());
        gives_the_stock_sums::<bn254::G1Projective>(&[point; 44]);
        let point = bn254::G2Affine::new_unchecked(x.into(), y.into());
        gives_the_stock_sums::<bn254::G2Projective>(&[point; 44]);
    }
}

#[test]
fn integers_past_the_order_get_the_stock_sum() {
    type Stock = bn254::G1Projective;
    options();
    // At this size arkworks' windows end at bit 255.
    let points = [bn254::G1Affine::generator(); 32];
    for large in [bn254::Fr::MODULUS, BigInt([u64::MAX; 4])] {
        let mut integers = [BigInt::from(5u8); 32];
        integers[31] = large;
        assert_eq!(
            Group::<Stock>::msm_bigint(Affine::wrap_slice(&points), &integers).0,
            Stock::msm_bigint(&points, &integers)
        );
    }
}

#[test]
fn a_key_that_is_vouched_for_is_not_tested() {
    let points = vec![outsider::<bn254::G2Affine>(); 40];
    let resident = Resident::new(points, &options().validate("on_curve")).unwrap();
    assert!(matches!(prover::msm(&resident, &[0u8; 40]), Some(Ok(_))));
    assert_eq!(prover::msm(&resident.into_inner(), &[0u8; 40]), None);
}

const SQUARINGS: usize = 40;

/// Its public input is 3, squared that many times.
struct Squarings;

impl<F: Field> ConstraintSynthesizer<F> for Squarings {
    fn generate_constraints(self, system: ConstraintSystemRef<F>) -> Result<(), SynthesisError> {
        let mut value = F::from(3u8);
        let mut root = system.new_witness_variable(|| Ok(value))?;
        for step in 1..=SQUARINGS {
            value.square_in_place();
            let square = if step == SQUARINGS {
                system.new_input_variable(|| Ok(value))?
            } else {
                system.new_witness_variable(|| Ok(value))?
            };
            super::enforce_square(&system, root, square)?;
            root = square;
        }
        Ok(())
    }
}

fn proves_as_the_stock_type<E: Pairing<G1: Offloaded, G2: Offloaded>>() {
    let stock = Groth16::<E>::generate_random_parameters_with_reduction(Squarings, &mut test_rng())
        .unwrap();
    let expected =
        Groth16::<E>::create_random_proof_with_reduction(Squarings, &stock, &mut test_rng());
    let mut bytes = Vec::new();
    stock.serialize_uncompressed(&mut bytes).unwrap();
    let list = stock.h_query.as_ptr().addr();

    let key = Groth16Key::new(stock, &options()).unwrap();
    assert_eq!(key.key().h_query.as_ptr().addr(), list);
    assert_eq!(
        key.prove(Squarings, &mut test_rng()).unwrap(),
        expected.unwrap()
    );

    // The whole scheme also runs on the accelerated pairing, from a stock key's bytes.
    let read = ProvingKey::<Accelerated<E>>::deserialize_uncompressed(&*bytes).unwrap();
    assert_eq!(&read, key.key());
    let proof = Groth16::<Accelerated<E>>::create_random_proof_with_reduction(
        Squarings,
        &read,
        &mut test_rng(),
    );
    let (proof, prepared) = (proof.unwrap(), prepare_verifying_key(&read.vk));
    let accepts =
        |input| Groth16::<Accelerated<E>>::verify_proof(&prepared, &proof, &[input]).unwrap();
    let output = E::ScalarField::from(3u8).pow([1 << SQUARINGS]);
    assert!(accepts(output) && !accepts(-output));
}

#[test]
fn groth16() {
    proves_as_the_stock_type::<bn254::Bn254>();
    proves_as_the_stock_type::<bls12_381::Bls12_381>();
}

#[test]
fn groth16_on_a_key_with_a_point_outside_the_subgroup() {
    type Stock = Groth16<bn254::Bn254>;
    let options = options();
    let mut key =
        Stock::generate_random_parameters_with_reduction(Squarings, &mut test_rng()).unwrap();
    key.b_g2_query[7] = outsider();
    let expected = Stock::create_random_proof_with_reduction(Squarings, &key, &mut test_rng());

    let mut bytes = Vec::new();
    key.serialize_uncompressed(&mut bytes).unwrap();
    let read = ProvingKey::deserialize_uncompressed_unchecked(&*bytes).unwrap();
    let proof = Groth16::<Accelerated<bn254::Bn254>>::create_random_proof_with_reduction(
        Squarings,
        &read,
        &mut test_rng(),
    );
    assert_eq!(Groth16Key::stock_proof(proof.unwrap()), expected.unwrap());

    let (copy, list) = (key.clone(), key.a_query.as_ptr());
    let error = Groth16Key::new(key, &options).err().unwrap();
    assert_eq!(
        error.to_string(),
        "b_g2_query: the point at index 7 is not in the prime-order subgroup"
    );
    let mut key: ProvingKey<bn254::Bn254> = error.into_key().unwrap();
    assert!(key == copy && key.a_query.as_ptr() == list);

    // The lists that came before the bad one are no longer resident, and so may change.
    key.a_query.fill(bn254::G1Affine::generator());
    assert_eq!(
        prover::msm(&key.a_query[..40], &[1u8; 40]),
        Some(Ok((key.a_query[0] * bn254::Fr::from(40)).into_affine()))
    );
}

#[test]
fn kzg_on_powers_with_a_point_outside_the_subgroup() {
    type Bls = bls12_381::Bls12_381;
    let options = options();
    let mut points = CurveGroup::normalize_batch(&terms::<bls12_381::G1Projective>().0);
    points[7] = outsider();
    let stock = Powers::<Bls> {
        powers_of_g: points[..].into(),
        powers_of_gamma_g: points[..2].into(),
    };
    let wrapped = Powers::<Accelerated<Bls>> {
        powers_of_g: Affine::wrap_slice(&stock.powers_of_g).into(),
        powers_of_gamma_g: Affine::wrap_slice(&stock.powers_of_gamma_g).into(),
    };
    let polynomial = DensePolynomial::rand(40, &mut test_rng());
    let (commitment, _) = KZG10::commit(&wrapped, &polynomial, None, None).unwrap();
    let (expected, _) = KZG10::commit(&stock, &polynomial, None, None).unwrap();
    assert_eq!(commitment.0 .0, expected.0);

    let error = KzgKey::new(stock.clone(), &options).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::BadInput);
    let back: Powers<Bls> = error.into_key().unwrap();
    assert_eq!(back.powers_of_g, stock.powers_of_g);
    assert_eq!(back.powers_of_gamma_g, stock.powers_of_gamma_g);
}

#[test]
fn kzg_with_hiding() {
    type Stock = KZG10<bls12_377::Bls12_377, DensePolynomial<bls12_377::Fr>>;
    let rng = &mut test_rng();
    let setup = Stock::setup(64, false, rng).unwrap();
    let powers = Powers {
        powers_of_g: setup.powers_of_g.into(),
        powers_of_gamma_g: setup.powers_of_gamma_g.into_values().collect(),
    };
    let key = KzgKey::new(powers.clone(), &options()).unwrap();

    // Zeros at the start make ark-poly-commit pass a slice from the middle of the powers.
    let mut polynomial = DensePolynomial::rand(60, rng);
    polynomial.coeffs[..5].fill(0.into());
    let (commitment, randomness) = key
        .commit(&polynomial, Some(2), Some(&mut test_rng()))
        .unwrap();
    let expected = Stock::commit(&powers, &polynomial, Some(2), Some(&mut test_rng())).unwrap();
    assert_eq!(commitment, expected.0);
    let point = 7.into();
    assert_eq!(
        key.open(&polynomial, point, &randomness).unwrap(),
        Stock::open(&powers, &polynomial, point, &randomness).unwrap()
    );
}

fn transforms_agree<P: Point, F: FftField + FieldElement<P>>() {
    let (rng, coset) = (&mut test_rng(), F::GENERATOR);
    for log in [6, 11] {
        let coefficients: Vec<F> = (0..1 << log).map(|_| F::rand(rng)).collect();
        let stock = Radix2EvaluationDomain::new_coset(1 << log, coset).unwrap();
        let expected = stock.fft(&coefficients);
        let domain = Domain::new(1 << log, None, &options()).unwrap();
        let on_coset = NttOptions::default().coset(coset);

        let mut values = coefficients.clone();
        domain.ntt_in_place(&mut values, &on_coset).unwrap();
        assert!(values == expected);
        let reversed = |i: usize| expected[i.reverse_bits() >> (usize::BITS - log)];
        values = (0..1 << log).map(reversed).collect();
        let from_reversed = on_coset.input_order(Order::BitReversed);
        domain.intt_in_place(&mut values, &from_reversed).unwrap();
        assert!(values == coefficients);
    }
}

#[test]
fn transforms_in_every_field_that_has_the_roots() {
    transforms_agree::<bls12_377::G1Affine, bls12_377::Fr>();
    transforms_agree::<bls12_381::G1Affine, bls12_381::Fr>();
    transforms_agree::<bn254::G1Affine, bn254::Fr>();
    transforms_agree::<bw6_761::G1Affine, bw6_761::Fr>();
    transforms_agree::<pallas::Affine, pallas::Fr>();
    transforms_agree::<vesta::Affine, vesta::Fr>();
}

#[test]
fn an_msm_reads_a_transforms_results() {
    let (points, scalars) = terms::<bn254::G1Projective>();
    let (points, scalars) = (CurveGroup::normalize_batch(&points[..32]), &scalars[..32]);
    let stock = Radix2EvaluationDomain::<bn254::Fr>::new(32).unwrap();
    let bases = Bases::new(&points, &options()).unwrap();
    let domain = Domain::new::<bn254::G1Affine>(32, None, &options()).unwrap();
    let plain = NttOptions::default();
    for (ours, expected) in [
        (domain.ntt(&scalars[..5], &plain), stock.fft(&scalars[..5])),
        (domain.intt(scalars, &plain), stock.ifft(scalars)),
    ] {
        assert_eq!(bases.msm(&ours.unwrap()), bases.msm(&expected));
    }
    let error = domain.intt(&scalars[..5], &plain).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::BadInput);
}
