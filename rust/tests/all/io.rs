//! Products, decoding and key files, on arkworks' types.

use ark_bn254::{Fr, G1Affine, G1Projective, G2Affine};
use ark_ec::pairing::Pairing;
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInteger, PrimeField};
use ark_serialize::CanonicalSerialize;
use warpmsm::io::{self, PointSet};
use warpmsm::{mul, mul_plus, Result};

use crate::{data_path, options};

fn multiples<P: AffineRepr>(logs: impl IntoIterator<Item = i64>) -> Vec<P> {
    let multiple = |log| (P::generator() * P::ScalarField::from(log)).into_affine();
    logs.into_iter().map(multiple).collect()
}

fn refuses<T>(outcome: Result<T>, cause: &str) {
    let error = outcome.err().expect(cause).to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_list_of_one_is_repeated_in_products() {
    let (points, options) = (multiples::<G1Affine>([2, 0, -3]), options());
    let scalars = [5, 7, -11].map(Fr::from);
    let (one, none) = (&points[..1], &points[..0]);
    assert_eq!(mul(&points, &scalars, &options), Ok(multiples([10, 0, 33])));
    assert_eq!(mul(one, &scalars, &options), Ok(multiples([10, 14, -22])));
    assert_eq!(mul(none, &[3u8], &options), Ok(vec![]));
    let sums = mul_plus(one, &[-1i8], &points, &options);
    assert_eq!(sums, Ok(multiples([0, -2, -5])));
    let projective = mul(&[G1Projective::from(one[0])], &[4u8], &options);
    assert_eq!(projective.unwrap(), multiples::<G1Affine>([8]));
    refuses(mul(&points, &scalars[..2], &options), "length mismatch");
    refuses(
        mul_plus(&points, &scalars, none, &options),
        "length mismatch",
    );
}

#[test]
fn arkworks_bytes_are_decoded_and_checked() {
    let (points, mut bytes) = (multiples::<G2Affine>(-2..3), vec![]);
    points.serialize_compressed(&mut bytes).unwrap();
    let decode = |bytes| PointSet::new(bytes, "arkworks_compressed")?.decode(&options());
    assert_eq!(decode(&bytes[8..]), Ok(points));
    refuses(decode(&bytes), "328 bytes are not whole points of 64");

    let mut xs = (1..).map(ark_bn254::Fq2::from);
    let outsider = xs.find_map(|x| G2Affine::get_point_from_x_unchecked(x, true));
    let mut bytes = bytes[8..].to_vec();
    outsider.unwrap().serialize_compressed(&mut bytes).unwrap();
    refuses(decode(&bytes), "index 5 is not in the prime-order subgroup");
}

#[test]
fn a_key_and_a_witness_of_snarkjs() {
    let (path, options) = (data_path("one_constraint_bn254.zkey"), options());
    let file = std::fs::read(&path).unwrap();
    let (b1, b2) = (io::read_zkey(&path, "b1"), io::parse_zkey(&file, "b2"));
    let (b1, b2) = (b1.unwrap(), b2.unwrap());
    let in_g1: Vec<G1Affine> = b1.decode(&options).unwrap();
    let in_g2: Vec<G2Affine> = b2
        .slice(1..)
        .unwrap()
        .slice(2..=2)
        .unwrap()
        .decode(&options)
        .unwrap();
    // Only the last wire is in B, where it has one logarithm in both groups.
    assert_eq!(
        (in_g1.len(), in_g2.len(), in_g1[3].is_zero()),
        (4, 1, false)
    );
    assert_eq!(
        ark_bn254::Bn254::pairing(in_g1[3], G2Affine::generator()),
        ark_bn254::Bn254::pairing(G1Affine::generator(), in_g2[0])
    );
    refuses(
        b1.decode::<G2Affine>(&options),
        "of bn254_g1, not of bn254_g2",
    );
    refuses(b1.slice(2..5), "within the 4 points");
    refuses(io::read_ptau(&path, "tau_g1"), "not that of a .ptau");
    refuses(io::parse_kzg_setup(&file, "g1_lagrange"), "not ASCII");
    refuses(io::read_halo2_params(&path, "g"), "is not known");

    let witness = data_path("one_constraint_bn254.wtns");
    let wires = io::read_wtns::<G1Affine, Fr>(&witness);
    assert_eq!(wires.unwrap(), [1, 33, 3, 11].map(Fr::from));
    let mut file = std::fs::read(witness).unwrap();
    let other = io::parse_wtns::<ark_bls12_381::G1Affine, ark_bls12_381::Fr>(&file);
    refuses(other, "the scalar field of bn254_g1");

    let last_wire = file.last_chunk_mut::<32>().unwrap();
    last_wire.copy_from_slice(&Fr::MODULUS.to_bytes_le());
    let unreduced = io::parse_wtns::<G1Affine, Fr>(&file);
    refuses(unreduced, "index 3 is not canonical");
}
