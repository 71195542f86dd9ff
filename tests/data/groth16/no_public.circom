pragma circom 2.0.0;

template FactorsOf33() {
    signal input x, y;
    signal square <== x * x;
    x * y === 33;
    square * y === 99;
}

component main = FactorsOf33();
