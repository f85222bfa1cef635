//! A seed gives the same maps for good. If a test here fails, undo the change:
//! never update a digest.

use jailbreak_gen::{Family, FloorPlan, Generated, Mix, Series, Size};
use sha2::{Digest, Sha256};

/// The first 64 bits of the SHA-256 of the maps as text.
fn digest(maps: impl Iterator<Item = Generated>) -> u64 {
    let mut hasher = Sha256::new();
    maps.for_each(|made| hasher.update(made.map.to_string()));
    u64::from_be_bytes(hasher.finalize()[..8].try_into().unwrap())
}

const PINNED: &[(&str, u64)] = &[
    ("mix1", 0x2213_9cb5_b1fc_f58c),
    ("noise", 0xb556_47b3_1cd5_4af2),
    ("walled", 0x093a_241e_c37e_1802),
    ("maze", 0xc656_beaf_6a29_d1ab),
    ("loops", 0x20f7_98bc_2da4_56b1),
    ("rooms", 0xe549_9acd_f390_7e1d),
    ("caves", 0x044b_4487_ffca_2bc3),
    ("rings", 0xb06d_8b10_f10e_32ab),
    ("snake", 0x1bb7_d2b8_cbed_92a6),
    ("spiral", 0x99fa_28bf_a7bc_d7e5),
    ("staircase", 0x7e24_710d_1f81_8b1f),
    ("detours", 0x987f_8fcb_ab1a_8d3f),
    ("doors", 0x694c_58f0_2c61_8f01),
    ("open", 0x7651_513a_3e71_e1dd),
    ("pockets", 0x38e3_fc54_796f_2f58),
    ("pocket-doors", 0x80a1_2c3c_3134_92f4),
    ("separate-exits", 0x1024_fbe4_be24_58d9),
    ("shared-exit", 0xa9a2_08b0_1323_eb73),
    ("door-junction", 0xc2bf_115f_76d2_97d5),
    ("long-way", 0x338d_6b63_abf4_ec11),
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
            (
                name,
                digest(
                    cases("2-12", 200)
                        .chain(cases("2-100", 100))
                        .chain(cases("150x301", 2)),
                ),
            )
        })
        .collect();
    assert_eq!(found, PINNED, "{found:#x?}");
}

#[test]
fn a_floor_plan_gives_the_maps_that_it_always_has() {
    let plan = FloorPlan::parse(include_bytes!("office.map")).unwrap();
    let maps = (0..100).map(|seed| {
        plan.generate(
            plan.height() - seed % 9,
            plan.width() - seed % 5,
            seed as u64,
        )
    });
    assert_eq!(digest(maps), 0x1408_27ce_4810_4b24);
}
