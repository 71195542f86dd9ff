//! Loads a key and a witness of raw scalars. Then for each line of input, "stock" or "warpmsm", it
//! makes and verifies one proof, and prints the seconds that the proving took.

use std::{env, error::Error, fs, io, time::Instant};

use ark_bn254::{Bn254, Fr};
use ark_circom::CircomReduction;
use ark_ff::{PrimeField, UniformRand};
use ark_groth16::{prepare_verifying_key, Groth16};
use warpmsm::ark06::Groth16Key;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<String> = env::args().skip(1).collect();
    let mut file = io::BufReader::new(fs::File::open(&paths[0])?);
    let (stock, index) = ark_circom::read_zkey(&mut file)?;
    let wires: Vec<Fr> = fs::read(&paths[1])?
        .chunks(32)
        .map(Fr::from_le_bytes_mod_order)
        .collect();
    let (inputs, rows) = (index.num_instance_variables, index.num_constraints);
    let matrices = [index.a, index.b, index.c];
    let verifying_key = prepare_verifying_key(&stock.vk);
    let key = Groth16Key::new(stock.clone(), &warpmsm::Options::default().device("cpu"))?;
    let rng = &mut ark_std::test_rng();

    for kind in io::stdin().lines() {
        let (r, s, began) = (Fr::rand(rng), Fr::rand(rng), Instant::now());
        let proof = if kind? == "stock" {
            Groth16::<Bn254, CircomReduction>::create_proof_with_reduction_and_matrices(
                &stock, r, s, &matrices, inputs, rows, &wires,
            )?
        } else {
            let proof = Groth16::<_, CircomReduction>::create_proof_with_reduction_and_matrices(
                key.key(),
                r,
                s,
                &matrices,
                inputs,
                rows,
                &wires,
            )?;
            Groth16Key::stock_proof(proof)
        };
        let seconds = began.elapsed().as_secs_f64();
        if !Groth16::<Bn254>::verify_proof(&verifying_key, &proof, &wires[1..inputs])? {
            return Err("the proof is invalid".into());
        }
        println!("{seconds}");
    }
    Ok(())
}
