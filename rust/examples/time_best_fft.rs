//! Times the drop-in for halo2curves' `best_fft` in turn with the original, and compares their results.
//!
//!     cargo run --release --features halo2curves --example time_best_fft

use std::iter::successors;
use std::time::Instant;

use halo2curves::bn256::Fr;
use halo2curves::ff::{Field, PrimeField};

const ROUNDS: usize = 20;

fn main() {
    for log in [8, 12, 16] {
        let root = Fr::ROOT_OF_UNITY.pow([1 << (Fr::S - log)]);
        let powers = successors(Some(Fr::ONE), |power| Some(power * Fr::DELTA));
        let values: Vec<Fr> = powers.take(1 << log).collect();
        let time = |transform: fn(&mut [Fr], Fr, u32)| {
            let mut results = values.clone();
            let start = Instant::now();
            transform(&mut results, root, log);
            (start.elapsed().as_secs_f64(), results)
        };
        let (mut best_own, mut best_stock) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..ROUNDS {
            let (own, results) = time(warpmsm::halo2::best_fft);
            let (stock, expected) = time(halo2curves::fft::best_fft);
            assert!(results == expected);
            (best_own, best_stock) = (best_own.min(own), best_stock.min(stock));
        }
        let (ms, gain) = (1e3 * best_own, best_stock / best_own);
        println!("2^{log}: {ms:.3} ms, {gain:.2} times as fast as halo2curves");
    }
}
