pragma circom 2.0.0;

template Product() {
    signal input x, y;
    signal output product <== x * y;
}

component main = Product();
