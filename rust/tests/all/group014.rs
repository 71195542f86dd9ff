use group014 as group;
use warpmsm::group014 as adapter;

#[path = "group_traits.rs"]
mod traits;

#[test]
fn the_pasta_curves() {
    traits::agrees::<pasta_curves::EpAffine>("halo2_compressed");
    traits::agrees::<pasta_curves::EqAffine>("halo2_compressed");
    traits::transforms::<pasta_curves::Fq>();
}
