//! The rigid bodies. The only file that knows their library.

use bankshot_levels::hover::Form;
use glam::Vec3;
use rapier3d::prelude as rapier;
use serde::{Deserialize, Serialize};

use super::layout::{Layout, Pose, Solid, THICKNESS, raised};

pub const TANK_HALF: Vec3 = Vec3::new(3.0, 1.0, 1.5);
pub const TANK_MASS: f32 = 5_000.0;
/// A little narrow, so that a standing cube touches only those above and below it.
pub const CUBE_HALF: Vec3 = Vec3::new(0.48, 0.5, 0.48);
/// It loses 60% of its speed in a second.
const TANK_DAMPING: f32 = 0.916;

pub type Body = rapier::RigidBodyHandle;

/// What a collider belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Thing {
    Platform,
    Solid(usize),
    Cube(usize),
    Tank(usize),
}

impl Thing {
    fn tag(self) -> u128 {
        let (kind, index) = match self {
            Self::Platform => (0, 0),
            Self::Solid(it) => (1, it),
            Self::Cube(it) => (2, it),
            Self::Tank(it) => (3, it),
        };
        index as u128 * 4 + kind
    }

    fn of(collider: &rapier::Collider) -> Self {
        let index = (collider.user_data / 4) as usize;
        [Self::Platform, Self::Solid(index), Self::Cube(index), Self::Tank(index)]
            [(collider.user_data % 4) as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    pub velocity: Vec3,
    pub spin: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub things: [Thing; 2],
    pub at: Vec3,
    pub normal: Vec3,
    pub depth: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Physics(rapier::PhysicsWorld);

impl Clone for Physics {
    /// The pipelines hold only scratch space.
    fn clone(&self) -> Self {
        let it = &self.0;
        Self(rapier::PhysicsWorld {
            gravity: it.gravity,
            integration_parameters: it.integration_parameters,
            islands: it.islands.clone(),
            broad_phase: it.broad_phase.clone(),
            narrow_phase: it.narrow_phase.clone(),
            bodies: it.bodies.clone(),
            colliders: it.colliders.clone(),
            ..rapier::PhysicsWorld::default()
        })
    }
}

fn placed(pose: Pose) -> rapier::Pose {
    rapier::Pose::from_parts(pose.at, pose.turn)
}

fn cuboid(half: Vec3, thing: Thing) -> rapier::ColliderBuilder {
    rapier::ColliderBuilder::cuboid(half.x, half.y, half.z).user_data(thing.tag()).friction(0.6)
}

/// The six corners of a ramp that fills half of a box, and rises along x.
pub fn wedge(half: Vec3) -> [Vec3; 6] {
    [
        (-1.0, -1.0, -1.0),
        (1.0, -1.0, -1.0),
        (1.0, 1.0, -1.0),
        (-1.0, -1.0, 1.0),
        (1.0, -1.0, 1.0),
        (1.0, 1.0, 1.0),
    ]
    .map(|it| half * Vec3::from(it))
}

impl Physics {
    pub fn new(layout: &Layout, gravity: f32) -> Self {
        let mut world =
            rapier::PhysicsWorld { gravity: Vec3::NEG_Y * gravity, ..Default::default() };
        for slab in &layout.slabs {
            let collider = cuboid(raised(slab.max - slab.min, THICKNESS) / 2.0, Thing::Platform);
            world
                .colliders
                .insert(collider.translation(raised(slab.min + slab.max, -THICKNESS) / 2.0));
        }
        Self(world)
    }

    /// As one fixed body. A tower is that until something disturbs it.
    pub fn add_solid(&mut self, index: usize, solid: &Solid) -> Body {
        let ramp = (solid.form == Form::Ramp)
            .then(|| rapier::ColliderBuilder::convex_hull(&wedge(solid.half())))
            .flatten();
        let collider = ramp.map_or_else(
            || cuboid(solid.half(), Thing::Solid(index)),
            |it| it.user_data(Thing::Solid(index).tag()),
        );
        self.0.insert(rapier::RigidBodyBuilder::fixed().pose(placed(solid.pose())), collider).0
    }

    pub fn add_cube(&mut self, index: usize, pose: Pose, mass: f32) -> Body {
        let body = rapier::RigidBodyBuilder::dynamic().pose(placed(pose)).angular_damping(0.3);
        self.0.insert(body, cuboid(CUBE_HALF, Thing::Cube(index)).mass(mass)).0
    }

    pub fn add_tank(&mut self, lane: usize, pose: Pose) -> Body {
        let body = rapier::RigidBodyBuilder::dynamic()
            .pose(placed(pose))
            .linear_damping(TANK_DAMPING)
            .can_sleep(false);
        self.0
            .insert(
                body,
                cuboid(TANK_HALF, Thing::Tank(lane))
                    .mass(TANK_MASS)
                    .friction(0.05)
                    .restitution(0.2),
            )
            .0
    }

    pub fn remove(&mut self, body: Body) {
        self.0.remove_body(body);
    }

    /// Lets rays find what was added, before the first step.
    pub fn settle(&mut self) {
        self.0.detect_collisions(&(), &());
    }

    pub fn step(&mut self) {
        self.0.step();
    }

    pub fn pose(&self, body: Body) -> Pose {
        let body = &self.0.bodies[body];
        Pose { at: body.translation(), turn: *body.rotation() }
    }

    pub fn motion(&self, body: Body) -> Motion {
        let body = &self.0.bodies[body];
        Motion { velocity: body.linvel(), spin: body.angvel() }
    }

    pub fn is_awake(&self, body: Body) -> bool {
        !self.0.bodies[body].is_sleeping()
    }

    /// Adds to its motion.
    pub fn push(&mut self, body: Body, more: Motion) {
        let (old, body) = (self.motion(body), &mut self.0.bodies[body]);
        body.set_linvel(old.velocity + more.velocity, true);
        body.set_angvel(old.spin + more.spin, true);
    }

    /// The first thing within `reach` along the unit vector `way`, and how far it is.
    pub fn cast(
        &self,
        from: Vec3,
        way: Vec3,
        reach: f32,
        ignored: Option<Body>,
    ) -> Option<(Thing, f32)> {
        let filter = rapier::QueryFilter { exclude_rigid_body: ignored, ..Default::default() };
        let (collider, distance) =
            self.0.cast_ray(&rapier::Ray::new(from, way), reach, true, filter)?;
        Some((Thing::of(&self.0.colliders[collider]), distance))
    }

    /// The deepest point of each pair that touches and is awake. The normal points at the second.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.0.contact_pairs().filter(|pair| pair.has_any_active_contact()).filter_map(|pair| {
            let colliders =
                [self.0.colliders.get(pair.collider1)?, self.0.colliders.get(pair.collider2)?];
            let is_moving = |body: Body| self.0.bodies[body].is_dynamic() && self.is_awake(body);
            let (manifold, point) = pair
                .find_deepest_contact()
                .filter(|_| colliders.iter().any(|it| it.parent().is_some_and(is_moving)))?;
            Some(Contact {
                things: colliders.map(Thing::of),
                at: colliders[0].position() * point.local_p1,
                normal: manifold.data.normal,
                depth: -point.dist,
            })
        })
    }

    /// Roughly what a copy takes.
    pub fn bytes(&self) -> usize {
        let manifolds: usize = self
            .0
            .contact_pairs()
            .map(|pair| {
                size_of::<rapier::ContactPair>()
                    + pair.manifolds().len() * (size_of::<rapier::ContactManifold>() + 400)
            })
            .sum();
        manifolds
            + self.0.colliders.len()
                * (size_of::<rapier::RigidBody>() + size_of::<rapier::Collider>() + 300)
    }
}
