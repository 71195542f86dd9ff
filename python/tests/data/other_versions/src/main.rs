//! Prints, in hex, the multiples 0, 1, 2, ... of each generator as each library writes them, and
//! halo2's parameters.

use std::mem::offset_of;

use ark_ec::{AffineCurve, ProjectiveCurve};
use halo2_axiom::halo2curves as axiom;
use halo2_axiom::halo2curves::group::prime::PrimeCurveAffine;
use halo2_axiom::halo2curves::group::{Curve, UncompressedEncoding};
use halo2_axiom::poly::kzg::commitment::ParamsKZG;
use halo2_axiom::SerdeFormat;
use rand_chacha::{rand_core::SeedableRng, ChaCha8Rng};

const COUNT: u64 = 6;

fn entry(name: &str, bytes: impl IntoIterator<Item = u8>) -> String {
    let hex: String = bytes
        .into_iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    format!(" \"{name}\": \"{hex}\"")
}

fn multiples<C: PrimeCurveAffine>() -> impl Iterator<Item = C::Curve> {
    (0..COUNT).map(|log| C::generator() * C::Scalar::from(log))
}

fn compressed<C: PrimeCurveAffine>(name: &str) -> String {
    let points = multiples::<C>().flat_map(|point| point.to_affine().to_bytes().as_ref().to_vec());
    entry(&format!("{name} compressed"), points)
}

fn uncompressed<C: PrimeCurveAffine + UncompressedEncoding>(name: &str) -> String {
    let encode = |point: C::Curve| point.to_affine().to_uncompressed().as_ref().to_vec();
    let points = multiples::<C>().flat_map(encode);
    entry(&format!("{name} uncompressed"), points)
}

/// # Safety
///
/// The value must have that many bytes before any padding.
unsafe fn first_bytes<T>(value: &T, count: usize) -> Vec<u8> {
    std::slice::from_raw_parts(std::ptr::from_ref(value).cast(), count).to_vec()
}

fn projective<C: PrimeCurveAffine>(name: &str) -> String {
    // SAFETY: these points are three coordinates, with no padding.
    let memory = |point: C::Curve| unsafe { first_bytes(&point, size_of_val(&point)) };
    let points = multiples::<C>().flat_map(memory);
    entry(&format!("{name} projective"), points)
}

fn arkworks<A: AffineCurve>(name: &str) -> [String; 2] {
    let (mut short, mut long) = (vec![], vec![]);
    for log in 0..COUNT {
        let point = A::prime_subgroup_generator().mul(log).into_affine();
        point.serialize(&mut short).unwrap();
        point.serialize_uncompressed(&mut long).unwrap();
    }
    [("compressed", short), ("uncompressed", long)]
        .map(|(kind, bytes)| entry(&format!("arkworks_0_3 {name} {kind}"), bytes))
}

macro_rules! halo2curves {
    ($entries:ident, $($library:ident),*) => {$(
        let name = |group| format!("{} {group}", stringify!($library));
        $entries.extend([
            compressed::<$library::bn256::G1Affine>(&name("bn254_g1")),
            compressed::<$library::bn256::G2Affine>(&name("bn254_g2")),
            compressed::<$library::grumpkin::G1Affine>(&name("grumpkin")),
            compressed::<$library::secp256k1::Secp256k1Affine>(&name("secp256k1")),
            uncompressed::<$library::bn256::G1Affine>(&name("bn254_g1")),
            projective::<$library::bn256::G1Affine>(&name("bn254_g1")),
        ]);
    )*};
}

/// Axiom's affine points of BLS12-381 as they lie in memory, with zeros for their padding.
macro_rules! flagged {
    ($type:ident, $name:literal) => {{
        type Affine = axiom::bls12_381::$type;
        let memory = |point: Affine| {
            let coordinates = 2 * size_of_val(&point.x);
            assert_eq!(
                offset_of!(Affine, x) + offset_of!(Affine, y),
                coordinates / 2
            );
            // SAFETY: the coordinates come first, so the flag follows them.
            let mut bytes = unsafe { first_bytes(&point, coordinates + 1) };
            bytes.resize(size_of::<Affine>(), 0);
            bytes
        };
        let points = multiples::<Affine>().flat_map(|point| memory(point.to_affine()));
        entry(concat!($name, " arkworks_0_5"), points)
    }};
}

fn main() {
    // SAFETY: these points are two coordinates, with no padding.
    let edwards = multiples::<axiom::ed25519::Ed25519Affine>()
        .flat_map(|point| unsafe { first_bytes(&point.to_affine(), 64) });
    let mut entries = vec![
        compressed::<axiom::bls12_381::G1Affine>("axiom bls12_381_g1"),
        compressed::<axiom::bls12_381::G2Affine>("axiom bls12_381_g2"),
        flagged!(G1Affine, "axiom bls12_381_g1"),
        flagged!(G2Affine, "axiom bls12_381_g2"),
        projective::<axiom::bls12_381::G1Affine>("axiom bls12_381_g1"),
        compressed::<axiom::ed25519::Ed25519Affine>("axiom ed25519"),
        entry("axiom ed25519 montgomery", edwards),
        projective::<halo2curves_0_9::bn256::G2Affine>("halo2curves_0_9 bn254_g2"),
        compressed::<halo2curves_0_5::pasta::EpAffine>("halo2curves_0_5 pallas"),
        compressed::<halo2curves_0_7::pasta::EpAffine>("halo2curves_0_7 pallas"),
        compressed::<halo2curves_0_9::pasta::PallasAffine>("halo2curves_0_9 pallas"),
    ];
    halo2curves!(entries, axiom, halo2curves_0_5, halo2curves_0_6);
    halo2curves!(entries, halo2curves_0_7, halo2curves_0_9);
    entries.extend(arkworks::<ark_bn254::G1Affine>("bn254_g1"));
    entries.extend(arkworks::<ark_bn254::G2Affine>("bn254_g2"));
    entries.extend(arkworks::<ark_bls12_377::G1Affine>("bls12_377_g1"));
    entries.extend(arkworks::<ark_bls12_381::G1Affine>("bls12_381_g1"));
    entries.extend(arkworks::<ark_bls12_381::G2Affine>("bls12_381_g2"));
    entries.extend(arkworks::<ark_ed_on_bls12_381::EdwardsAffine>("jubjub"));

    let kzg = ParamsKZG::<axiom::bn256::Bn256>::setup(2, ChaCha8Rng::seed_from_u64(1));
    for format in [SerdeFormat::RawBytes, SerdeFormat::Processed] {
        let mut file = vec![];
        kzg.write_custom(&mut file, format).unwrap();
        entries.push(entry(&format!("halo2-axiom {format:?}"), file));
    }
    let mut file = vec![];
    let ipa = halo2_proofs::poly::commitment::Params::<halo2_proofs::pasta::EqAffine>::new(2);
    ipa.write(&mut file).unwrap();
    entries.push(entry("halo2_proofs", file));
    println!("{{\n{}\n}}", entries.join(",\n"));
}
