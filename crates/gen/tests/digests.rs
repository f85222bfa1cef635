//! A seed gives the same maps for good. If a test here fails, undo the change: never update a digest.

use jailbreak_gen::{Family, FloorPlan, Generated, Mix, Series, Size};
use sha2::{Digest, Sha256};

/// The first 64 bits of the SHA-256 of the maps as text.
fn digest(maps: impl Iterator<Item = Generated>) -> u64 {
    let mut hasher = Sha256::new();
    maps.for_each(|made| hasher.update(made.map.to_string()));
    u64::from_be_bytes(hasher.finalize()[..8].try_into().unwrap())
}

const PINNED: &[(&str, u64)] = &[
    ("mix1", 0x25b7_fbf2_b1e8_aecd),
    ("noise", 0x27ca_3f70_35ef_2bb1),
    ("walled", 0x0f20_9a42_8fb7_b7fd),
    ("maze", 0xcc0a_c16e_2f87_ee60),
    ("loops", 0xd5b7_c667_2fba_457d),
    ("rooms", 0x6690_6e22_0fab_cd7d),
    ("caves", 0xf1e6_392a_d223_f348),
    ("rings", 0x3981_7015_a994_06c5),
    ("snake", 0xc01b_3567_0386_49d9),
    ("spiral", 0xec40_2028_d404_ccc9),
    ("staircase", 0xfe97_9b11_e874_5f4b),
    ("detours", 0xa3e8_0640_1a28_f5ce),
    ("doors", 0x694c_58f0_2c61_8f01),
    ("open", 0x7651_513a_3e71_e1dd),
    ("pockets", 0x79fd_ac1a_5a33_3666),
    ("pocket-doors", 0x2369_4209_01c8_9991),
    ("separate-exits", 0xfee0_6908_6dcb_f34d),
    ("shared-exit", 0x0c53_63b1_7c8a_a0da),
    ("door-junction", 0x9bd0_7e5c_a324_4443),
    ("long-way", 0x6803_7711_8c1c_8182),
];

#[test]
fn every_family_and_mix_gives_the_maps_that_it_always_has() {
    let names = Mix::names().chain(Family::all().iter().map(Family::name));
    let found: Vec<(&str, u64)> = names
        .map(|name| {
            let cases = |size: &str, count| {
                let series = Series::new(name.parse().unwrap(), size.parse::<Size>().unwrap(), 0);
                (1..=count).map(move |case| series.case(case))
            };
            (name, digest(cases("2-12", 200).chain(cases("2-100", 100)).chain(cases("150x301", 2))))
        })
        .collect();
    assert_eq!(found, PINNED, "{found:#x?}");
}

#[test]
fn a_floor_plan_gives_the_maps_that_it_always_has() {
    let plan = FloorPlan::parse(include_bytes!("office.map")).unwrap();
    let maps =
        (0..100).map(|seed| plan.generate(plan.height() - seed % 9, plan.width() - seed % 5, seed as u64));
    assert_eq!(digest(maps), 0x1408_27ce_4810_4b24);
}
