use ark_relations::gr1cs as constraints;
use warpmsm::ark06 as adapter;
use {
    ark_bls12_377 as bls12_377, ark_bls12_381 as bls12_381, ark_bn254 as bn254,
    ark_bw6_761 as bw6_761, ark_ec as ec, ark_ed25519 as ed25519,
    ark_ed_on_bls12_381 as ed_on_bls12_381, ark_ff as ff, ark_groth16 as groth16,
    ark_grumpkin as grumpkin, ark_pallas as pallas, ark_poly as poly,
    ark_poly_commit as poly_commit, ark_secp256k1 as secp256k1, ark_serialize as serialize,
    ark_std as standard, ark_vesta as vesta,
};

use constraints::{ConstraintSystemRef, SynthesisError, Variable};

#[path = "arkworks.rs"]
mod tests;

fn enforce_square<F: ff::Field>(
    system: &ConstraintSystemRef<F>,
    root: Variable,
    square: Variable,
) -> Result<(), SynthesisError> {
    system.enforce_r1cs_constraint(|| root.into(), || root.into(), || square.into())
}

#[test]
fn machine_integers_go_through_the_group() {
    use ec::{AffineRepr, VariableBaseMSM};
    type Group = adapter::Group<bn254::G1Projective>;

    let points = [adapter::Affine::generator(); 40];
    assert_eq!(
        Group::msm_u1(&points, &[true; 40]),
        points[0] * bn254::Fr::from(40)
    );
    assert_eq!(
        Group::msm_u16(&points, &[1000; 40]),
        points[0] * bn254::Fr::from(40_000)
    );
}
