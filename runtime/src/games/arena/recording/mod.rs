//! Arena on the timeline and in replays.

mod evidence;
mod readings;
mod track;
mod tuning;

use serde::Serialize;

use super::Arena;
use super::trace::Trace;
use crate::replay::Tweak;
use crate::replay::{Channel, Digest, Lane, MarkKind, Recordable};

impl Recordable for Arena {
    type Track = track::Track;
    const CHANNELS: &[Channel] = &readings::CHANNELS;

    fn apply(&mut self, change: &Tweak) {
        tuning::apply(change, self);
    }

    fn digest(&self) -> u32 {
        let (world, mut digest) = (self.world(), Digest::default());
        let mut add = |numbers: &[f32]| digest.add(numbers);
        for tank in &world.tanks {
            let super::Pose { position, heading, turret } = tank.pose;
            add([position, heading, turret, tank.half].map(|it| it.to_array()).as_flattened());
            add(&[tank.health]);
        }
        world.shells.iter().for_each(|shell| add(&shell.position().to_array()));
        world
            .mines
            .iter()
            .for_each(|mine| add(&[mine.position.x, mine.position.y, mine.blast_reach()]));
        add(&[world.damage.len() as f32, f32::from(self.state.outcome == crate::Outcome::Running)]);
        digest.finish()
    }

    fn lanes(&self) -> Vec<Lane> {
        let entrants = self.roster.entrants().iter();
        entrants
            .map(|it| Lane { name: it.name.clone(), item: it.item, colour: it.colour })
            .collect()
    }

    fn marks(&self, trace: &Trace, report: impl FnMut(usize, MarkKind, &'static str, u32)) {
        readings::marks(self, trace, report);
    }

    fn measure(&self, trace: &Trace, lane: usize) -> impl IntoIterator<Item = f32> {
        readings::measure(self, trace, lane)
    }

    fn evidence(&self, trace: &Trace) -> impl Serialize {
        evidence::tables(self, trace)
    }

    fn film(&self, track: &mut track::Track) {
        track.film(self);
    }

    fn mimic(&mut self, track: &track::Track) {
        track.mimic(self);
    }
}
