//! The prover for snarkjs's keys, whose proofs arkworks' own pairing must accept.

use std::{fs, thread};

use ark_bn254::{Bn254, Fq, Fq2, Fr, G1Affine, G2Affine};
use ark_ec::pairing::Pairing;
use ark_ff::{BigInt, PrimeField};
use warpmsm::{ErrorKind, Groth16Proof, Groth16Prover};

use crate::data_path;

fn read(name: &str) -> Vec<u8> {
    fs::read(data_path(name)).unwrap()
}

/// The coordinates in one section of a key, after its first `skipped` bytes.
fn coordinates(zkey: &[u8], section: u8, skipped: usize) -> impl FnMut() -> Fq + '_ {
    let word = |bytes: &[u8]| u64::from_le_bytes(bytes[..8].try_into().unwrap());
    let mut rest = &zkey[12..];
    while rest[0] != section {
        rest = &rest[12 + word(&rest[4..]) as usize..];
    }
    let mut words = rest[12 + skipped..].chunks(8).map(word);
    move || Fq::new_unchecked(BigInt(std::array::from_fn(|_| words.next().unwrap())))
}

fn is_valid(zkey: &[u8], proof: &Groth16Proof) -> bool {
    fn g1(next: &mut impl FnMut() -> Fq) -> G1Affine {
        G1Affine::new(next(), next())
    }
    fn g2(next: &mut impl FnMut() -> Fq) -> G2Affine {
        G2Affine::new(Fq2::new(next(), next()), Fq2::new(next(), next()))
    }
    let (header, ic) = (&mut coordinates(zkey, 2, 84), &mut coordinates(zkey, 3, 0));
    let (alpha, _, beta, gamma) = (g1(header), g1(header), g2(header), g2(header));
    let (_, delta) = (g1(header), g2(header));
    let public = proof.public().iter().fold(g1(ic), |sum, value| {
        (sum + g1(ic) * Fr::from_le_bytes_mod_order(value)).into()
    });
    let (a, b, c) = proof.points::<G1Affine, G2Affine>().unwrap();
    Bn254::pairing(a, b) == Bn254::multi_pairing([alpha, public, c], [beta, gamma, delta])
}

#[test]
fn threads_share_a_prover_and_arkworks_accepts_their_proofs() {
    for (name, public) in [("one_constraint", "[\"33\"]\n"), ("no_public", "[]\n")] {
        let zkey = format!("{name}_bn254.zkey");
        let prover = Groth16Prover::new(data_path(&zkey), &crate::options()).unwrap();
        let witness = read(&format!("{name}_bn254.wtns"));
        let [first, second] = thread::scope(|scope| {
            [(); 2]
                .map(|()| scope.spawn(|| prover.prove(&witness).unwrap()))
                .map(|thread| thread.join().unwrap())
        });
        assert!(is_valid(&read(&zkey), &first) && is_valid(&read(&zkey), &second));
        assert_ne!(first.to_json(), second.to_json());
        assert_eq!(first.public_to_json(), public);
    }
}

#[test]
fn wires_are_arkworks_scalars_and_must_satisfy_the_circuit() {
    let zkey = read("one_constraint_bn254.zkey");
    let prover = Groth16Prover::parse(&zkey, &crate::options()).unwrap();
    let prove = |wires: [i32; 4]| prover.prove_wires::<G1Affine>(&wires.map(Fr::from));
    let proof = prove([1, -35, 5, -7]).unwrap();
    assert!(is_valid(&zkey, &proof));

    let other = [1, 35, 5, 7].map(ark_bls12_381::Fr::from);
    for (error, cause) in [
        (prove([1, 35, 5, -7]).err(), "breaks a constraint"),
        (proof.points::<G1Affine, G1Affine>().err(), "for bn254_g2"),
        (
            prover.prove_wires::<ark_bls12_381::G1Affine>(&other).err(),
            "not for bls12_381_g1",
        ),
        (
            prover.prove(&read("one_constraint_bls12_381.wtns")).err(),
            "field of bls12_381_g1",
        ),
    ] {
        let error = error.unwrap();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert!(error.to_string().contains(cause), "{error}");
    }
}
