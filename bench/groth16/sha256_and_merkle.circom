// Proves that the SHA-256 of a secret lies in a Poseidon Merkle tree. The hash's wires are bits and
// the path's are uniform, as in many real circuits.
pragma circom 2.0.0;

include "circomlib/circuits/bitify.circom";
include "circomlib/circuits/poseidon.circom";
include "circomlib/circuits/sha256/sha256.circom";

template HashInTree(depth) {
    signal input secret[256];
    signal input siblings[depth];
    signal input isRight[depth];
    signal output root;

    signal digest[256] <== Sha256(256)(secret);
    component leaf = Bits2Num(248);
    for (var i = 0; i < 248; i++) leaf.in[i] <== digest[i];

    signal nodes[depth + 1];
    signal swap[depth];
    nodes[0] <== leaf.out;
    for (var i = 0; i < depth; i++) {
        isRight[i] * (isRight[i] - 1) === 0;
        swap[i] <== isRight[i] * (siblings[i] - nodes[i]);
        nodes[i + 1] <== Poseidon(2)([nodes[i] + swap[i], siblings[i] - swap[i]]);
    }
    root <== nodes[depth];
}

component main = HashInTree(60);
