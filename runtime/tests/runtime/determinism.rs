use bankshot_runtime::Game as _;
use bankshot_runtime::games::arena::trace::Trace;

use crate::{fidget, scene, start, start_immortal};

/// These change whenever the rules do. They must never differ between platforms or builds.
#[test]
fn pinned_hashes() {
    let hashes = [("angles", 1), ("angles", 2), ("pits", 1), ("zoo", 1)].map(|(name, seed)| {
        let mut arena = start_immortal(&scene(name), seed);
        (0..3_600).for_each(|tick| arena.step(&[fidget(tick)], None));
        format!("{:016x}", arena.hash())
    });
    assert_eq!(
        hashes,
        ["6df28b5a7d8f564e", "d04c57d34a7c1fc5", "707a67b146912472", "efcd4772014a25e0"]
    );
}

#[test]
fn tracing_never_changes_a_match() {
    for name in ["angles", "pits", "zoo"] {
        let [mut plain, mut traced] = [(); 2].map(|()| start_immortal(&scene(name), 5));
        let mut trace = Trace::default();
        for tick in 0..2_000 {
            plain.step(&[fidget(tick)], None);
            traced.step(&[fidget(tick)], Some(&mut trace));
        }
        assert!(trace.bots.len() >= 6);
        assert_eq!(plain.hash(), traced.hash());
    }
}

#[test]
fn a_saved_state_resumes_exactly_whether_earlier_or_later() {
    ["angles", "zoo"].into_iter().for_each(resume_from_saved_states);
}

fn resume_from_saved_states(name: &str) {
    let mut through = start_immortal(&scene(name), 3);
    let mut saved = Vec::new();
    for tick in 0..3_000 {
        if tick % 500 == 0 {
            saved.push(postcard::to_stdvec(through.state()).unwrap());
        }
        through.step(&[fidget(tick)], None);
    }
    assert!(!through.world().damage.is_empty());
    let mut resumed = start_immortal(&scene(name), 3);
    for bytes in saved.iter().rev() {
        resumed.restore(postcard::from_bytes(bytes).unwrap());
        (resumed.tick()..3_000).for_each(|tick| resumed.step(&[fidget(tick)], None));
        assert_eq!(resumed.hash(), through.hash());
    }
}

#[test]
fn another_seed_is_another_match() {
    let [a, b] = [1, 2].map(|seed| {
        let mut arena = start(&scene("pits"), seed);
        (0..300).for_each(|_| arena.step(&[], None));
        arena.world().tanks[4].position()
    });
    assert!(a.distance(b) > 0.1);
}
