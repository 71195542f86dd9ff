use ark05_relations::r1cs as constraints;
use warpmsm::ark05 as adapter;
use {
    ark05_bls12_377 as bls12_377, ark05_bls12_381 as bls12_381, ark05_bn254 as bn254,
    ark05_bw6_761 as bw6_761, ark05_ec as ec, ark05_ed25519 as ed25519,
    ark05_ed_on_bls12_381 as ed_on_bls12_381, ark05_ff as ff, ark05_groth16 as groth16,
    ark05_grumpkin as grumpkin, ark05_pallas as pallas, ark05_poly as poly,
    ark05_poly_commit as poly_commit, ark05_secp256k1 as secp256k1, ark05_serialize as serialize,
    ark05_std as standard, ark05_vesta as vesta,
};

use constraints::{ConstraintSystemRef, SynthesisError, Variable};

#[path = "arkworks.rs"]
mod tests;

fn enforce_square<F: ff::Field>(
    system: &ConstraintSystemRef<F>,
    root: Variable,
    square: Variable,
) -> Result<(), SynthesisError> {
    system.enforce_constraint(root.into(), root.into(), square.into())
}
