//! The Rust runner, with arkworks as its peer. runners.py describes what it reads and answers.

use std::collections::HashMap;
use std::ffi::c_long;
use std::hint::black_box;
use std::{fs, io, slice};

use ark_ec::scalar_mul::ScalarMul;
use ark_ec::{AffineRepr, CurveGroup, VariableBaseMSM};
use ark_ff::batch_inversion;
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use ark_serialize::{Compress, Validate};
use warpmsm::io::PointSet;
use warpmsm::{
    Bases, Domain, FieldElement, Groth16Prover, NttOptions, Options, Order, Point, Result, Terms,
};

type Request<'a> = HashMap<&'a str, &'a str>;

extern "C" {
    /// The process's CPU time in microseconds, which the standard library does not give.
    fn clock() -> c_long;
}

fn next_line() -> Option<String> {
    io::stdin().lines().next().map(|line| line.unwrap())
}

/// The files hold Montgomery forms, as arkworks' memory does.
fn read<T: Copy>(name: &str) -> Vec<T> {
    let bytes = fs::read(name).unwrap();
    // SAFETY: each chunk is as long as a `T`, which is plain integers.
    let item = |chunk: &[u8]| unsafe { chunk.as_ptr().cast::<T>().read_unaligned() };
    bytes.chunks_exact(size_of::<T>()).map(item).collect()
}

/// Times `work`, and then saves what `finish` makes of its result.
fn serve_with<R, T: Copy>(
    mut work: impl FnMut() -> Result<R>,
    finish: impl FnOnce(R) -> Result<Vec<T>>,
) -> Result<()> {
    println!("ready");
    let mut result = None;
    while let count @ 1.. = next_line().unwrap().parse::<u32>().unwrap() {
        // SAFETY: it takes nothing.
        let now = || unsafe { clock() } as f64 / 1e6;
        let start = now();
        for _ in 0..count {
            result = Some(black_box(work()?));
        }
        println!("{}", now() - start);
    }
    let items = finish(result.unwrap())?;
    // SAFETY: the items are plain integers, with no padding.
    let bytes = unsafe { slice::from_raw_parts(items.as_ptr().cast(), size_of_val(&items[..])) };
    fs::write("result", bytes).unwrap();
    println!("done");
    Ok(())
}

fn serve<T: Copy>(work: impl FnMut() -> Result<Vec<T>>) -> Result<()> {
    serve_with(work, Ok)
}

fn decline() -> Result<()> {
    println!("absent");
    Ok(())
}

/// Each row's offset, and its share of the items.
fn rows<T>(mut items: &[T]) -> Vec<(usize, &[T])> {
    let row = |[offset, length]: [u32; 2]| {
        let (head, tail) = items.split_at(length as usize);
        items = tail;
        (offset as usize, head)
    };
    read("rows").into_iter().map(row).collect()
}

fn run_warpmsm<P: AffineRepr + Point>(request: &Request) -> Result<()>
where
    P::ScalarField: FieldElement<P>,
{
    let (points, others) = (read::<P>("points"), read::<P>("others"));
    let (scalars, indices) = (read::<P::ScalarField>("scalars"), read::<u32>("indices"));
    let (compressed, wtns) = (read::<u8>("compressed"), read::<u8>("wtns"));
    let mut options = Options::default().device("cpu").threads(1);
    options = options.validate(request["validate"]);
    if request["precompute"] != "1" {
        options = options.precompute(request["precompute"]);
    }
    let options = &options;

    let new_bases = || Bases::new(&points, options);
    let load = || Bases::load("table", options);
    let sum = |bases: &Bases<P>| Ok(vec![bases.msm(&scalars)?]);
    let new_domain = || Domain::new::<P>(request["size"].parse().unwrap(), None, options);
    let mut ntt = NttOptions::default().coset(request["coset"].parse::<u64>().unwrap().into());
    if request["order"] == "bit_reversed" {
        ntt = ntt.output_order(Order::BitReversed);
    }
    let transform = |domain: &Domain<P::ScalarField>| {
        let mut values = scalars.clone();
        domain.ntt_in_place(&mut values, &ntt).map(|()| values)
    };
    let new_prover = || Groth16Prover::new("zkey", options);
    let prove = |prover: &Groth16Prover| Ok(prover.prove(&wtns)?.public().to_vec());

    match request["call"] {
        "msm" => serve(|| Ok(vec![warpmsm::msm(&points, &scalars, options)?])),
        "mul" if others.is_empty() => serve(|| warpmsm::mul(&points, &scalars, options)),
        "mul" => serve(|| warpmsm::mul_plus(&points, &scalars, &others, options)),
        "decode" => {
            serve::<P>(|| PointSet::new(&compressed, "arkworks_compressed")?.decode(options))
        }
        "bases" => serve_with(new_bases, |bases| sum(&bases)),
        "domain" => serve_with(new_domain, |domain| transform(&domain)),
        "ntt_in_place" => new_domain().and_then(|domain| serve(|| transform(&domain))),
        "prover" => serve_with(new_prover, |prover| prove(&prover)),
        "prove" => new_prover().and_then(|prover| serve(|| prove(&prover))),
        call => {
            let bases = new_bases()?;
            let one = |terms: Terms<P>| Ok(vec![bases.msm(terms)?]);
            match call {
                "resident" => serve(|| sum(&bases)),
                "resident_uint32" => serve(|| one((&indices).into())),
                "indexed" => serve(|| one(Terms::indexed(&indices, &scalars))),
                "submit" => {
                    serve(|| warpmsm::scope(|s| Ok(vec![s.submit(&bases, &scalars)?.wait()?])))
                }
                "batch" => {
                    let rows = rows(&scalars);
                    serve(|| bases.msm_batch(rows.iter().map(|&(at, row)| Terms::at(at, row))))
                }
                "index_rows" => {
                    let rows = rows(&indices);
                    serve(|| bases.msm_batch(rows.iter().map(|(_, row)| Terms::sum_of(row))))
                }
                "save" => serve_with(|| bases.save("table"), |()| sum(&load()?)),
                "load" => bases
                    .save("table")
                    .and_then(|()| serve_with(load, |b| sum(&b))),
                _ => decline(),
            }
        }
    }
}

/// Its points end in affine form, as warpmsm's do.
fn run_arkworks<P: AffineRepr>(request: &Request) -> Result<()> {
    let (points, others) = (read::<P>("points"), read::<P>("others"));
    let (scalars, factors) = (
        read::<P::ScalarField>("scalars"),
        read::<P::ScalarField>("others"),
    );
    let (compressed, indices) = (read::<u8>("compressed"), read::<u32>("indices"));
    let affine = |sums: Vec<P::Group>| Ok(P::Group::normalize_batch(&sums));
    let msm = |at: usize, row| P::Group::msm_unchecked(&points[at..], row);
    let decode = |validate| {
        let point = |bytes| P::deserialize_with_mode(bytes, Compress::Yes, validate).unwrap();
        let parts = compressed.chunks(P::generator().compressed_size());
        Ok(parts.map(point).collect::<Vec<_>>())
    };
    let scalar = |i: usize| scalars[i % scalars.len()];
    let (pairs, products) = (|| points.iter().zip(&others), || points.iter().enumerate());

    match request["call"] {
        _ if request["precompute"] != "1" || request["order"] != "natural" => decline(),
        "msm" if request["validate"] == "none" => serve(|| affine(vec![msm(0, &scalars)])),
        "resident" => serve(|| affine(vec![msm(0, &scalars)])),
        "resident_uint32" => serve(|| affine(vec![P::Group::msm_u32(&points, &indices)])),
        "batch" => {
            let rows = rows(&scalars);
            serve(|| affine(rows.iter().map(|&(at, row)| msm(at, row)).collect()))
        }
        "index_rows" => {
            let rows = rows(&indices);
            let sum = |row: &[u32]| row.iter().map(|&i| points[i as usize]).sum();
            serve(|| affine(rows.iter().map(|(_, row)| sum(row)).collect()))
        }
        "mul" if !others.is_empty() => decline(),
        "mul" if points.len() < scalars.len() => {
            serve(|| Ok(points[0].into_group().batch_mul(&scalars)))
        }
        "mul" | "point_times" => serve(|| {
            affine(
                products()
                    .map(|(i, p)| p.into_group() * scalar(i))
                    .collect(),
            )
        }),
        "point_add" => serve(|| affine(pairs().map(|(&p, q)| p + q).collect())),
        "decode" => serve(|| decode(Validate::No)),
        "point_decode" => serve(|| decode(Validate::Yes)),
        "encode" | "point_encode" => serve(|| {
            let mut bytes = Vec::new();
            for point in &points {
                point.serialize_compressed(&mut bytes).unwrap();
            }
            Ok(bytes)
        }),
        "scalars_add" => serve(|| Ok(scalars.iter().zip(&factors).map(|(a, b)| *a + b).collect())),
        "scalars_multiply" => {
            serve(|| Ok(scalars.iter().zip(&factors).map(|(a, b)| *a * b).collect()))
        }
        "scalars_sum" => serve::<P::ScalarField>(|| Ok(vec![scalars.iter().sum()])),
        "scalars_inverse" => serve(|| {
            let mut values = scalars.clone();
            batch_inversion(&mut values);
            Ok(values)
        }),
        "ntt" | "ntt_in_place" => {
            let size = request["size"].parse().unwrap();
            let coset = request["coset"].parse::<u64>().unwrap().into();
            let domain = Radix2EvaluationDomain::<P::ScalarField>::new_coset(size, coset).unwrap();
            serve(|| {
                Ok(scalars
                    .chunks(size)
                    .flat_map(|row| domain.fft(row))
                    .collect())
            })
        }
        _ => decline(),
    }
}

fn run<P: AffineRepr + Point>(request: &Request) -> Result<()>
where
    P::ScalarField: FieldElement<P>,
{
    match request["runner"] {
        "arkworks" => run_arkworks::<P>(request),
        _ => run_warpmsm::<P>(request),
    }
}

fn main() -> Result<()> {
    while let Some(line) = next_line() {
        let words = line.split_whitespace();
        let request: Request = words.filter_map(|word| word.split_once('=')).collect();
        match request["group"] {
            "bn254_g1" => run::<ark_bn254::G1Affine>(&request),
            "bls12_381_g1" => run::<ark_bls12_381::G1Affine>(&request),
            "jubjub" => run::<ark_ed_on_bls12_381::EdwardsAffine>(&request),
            _ => decline(),
        }?;
    }
    Ok(())
}
