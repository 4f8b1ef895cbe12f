//! Flight, angles, hitboxes and parts.

use super::*;

/// Flies in a straight line until the next step would leave the screen or the world, and then ends at once.
///
/// `angle` runs from 0 (right) clockwise through 64 (down), and wraps. `speed` is in sixteenths of a pixel a frame.
///
/// ```
/// # use cartwright_script::prelude::*;
/// use cartwright_script::aiming::{aim_at, fly};
/// # let mut game = GameBuilder::new();
/// # let ship = game.kind("ship").declare();
/// # let bullet = game.kind("bullet").max(8).declare();
/// let player = game.ref_var("player", ship);
/// let shoot = spawn(bullet, [fly(aim_at(player), 24), despawn()]);
/// ```
#[track_caller]
pub fn fly(angle: impl Into<Value>, speed: impl Into<Value>) -> Action {
    action(Step::Fly {
        angle: angle.into(),
        speed: speed.into(),
        steered: false,
    })
}

/// As [`fly`], but reads the angle and the speed again every frame, so that another branch can bend the flight.
/// Each is a constant or a `u8` attribute.
#[track_caller]
pub fn fly_steered(angle: impl Into<Value>, speed: impl Into<Value>) -> Action {
    action(Step::Fly {
        angle: angle.into(),
        speed: speed.into(),
        steered: true,
    })
}

/// The nearest of 256 directions to an object. 0 for nobody.
pub fn aim_at(target: impl Into<Ref>) -> Value {
    shallow_value(Value::AimAt(Box::new(target.into().0)))
}

/// The nearest of 256 directions to a position.
pub fn aim_at_point((x, y): (impl Into<Value>, impl Into<Value>)) -> Value {
    angle_of((x.into() - X, y.into() - Y))
}

/// The nearest of 256 directions to so many pixels right and down. 0 if both are 0.
pub fn angle_of(offset: (impl Into<Value>, impl Into<Value>)) -> Value {
    let [right, down] = pair(offset).map(Box::new);
    shallow_value(Value::AngleOf(right, down))
}

/// How far down a step of 256 pixels at `angle` goes: -256 to 256.
pub fn sin(angle: impl Into<Value>) -> Value {
    shallow_value(Value::Sin(Box::new(angle.into())))
}

/// How far right a step of 256 pixels at `angle` goes: -256 to 256.
pub fn cos(angle: impl Into<Value>) -> Value {
    shallow_value(Value::Cos(Box::new(angle.into())))
}

impl RefAttr {
    /// Keeps the running object at `offset` from the one referred to, and ends at once when that is gone.
    ///
    /// The offset is worked out every frame, so a part can swing or circle.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// # let (boss, claw) = (game.kind("boss").declare(), game.kind("claw").declare());
    /// let body = game.ref_attr(claw, "body", boss);
    /// let grow_a_claw = claw.spawn().with_ref(body, me()).run([body.attach((-16, 8)), despawn()]);
    /// ```
    #[track_caller]
    pub fn attach(&self, offset: (impl Into<Value>, impl Into<Value>)) -> Action {
        action(Step::Attach {
            target: self.0.qualified(),
            offset: pair(offset),
        })
    }
}

impl Kind {
    /// Holds if a rule reported the running object's collision with one of this kind in the previous frame.
    pub fn hit_me(&self) -> Cond {
        Cond::HitBy(self.0.into())
    }

    /// The oldest object of this kind that [hit](Kind::hit_me) the running one, or nobody.
    pub fn hitter(&self) -> Ref {
        Ref(Value::Hitter(self.0.into()))
    }
}

/// The attributes that are an object's hitbox, from [`GameBuilder::changing_hitbox`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hitbox {
    /// Its left edge, from the object's position: -128 to 127.
    pub x: Attr,
    /// Its top edge.
    pub y: Attr,
    /// 0 to 255. While it is 0 the object hits nothing.
    pub width: Attr,
    /// 0 to 255, likewise.
    pub height: Attr,
}

impl Hitbox {
    /// Sets all four.
    #[track_caller]
    pub fn set(
        &self,
        (x, y): (impl Into<Value>, impl Into<Value>),
        (width, height): (impl Into<Value>, impl Into<Value>),
    ) -> Action {
        sequence([
            self.x.set(x),
            self.y.set(y),
            self.width.set(width),
            self.height.set(height),
        ])
    }
}

impl GameBuilder {
    /// Keeps a kind's hitbox in four attributes, `hitbox_x` to `hitbox_height`, which start as it was declared.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// let hero = game.kind("hero").hitbox(12, 24).declare();
    /// let body = game.changing_hitbox(hero);
    /// let crouch = body.set((0, 12), (12, 12));
    /// ```
    #[track_caller]
    pub fn changing_hitbox(&mut self, kind: impl Into<Kind>) -> Hitbox {
        let kind = kind.into();
        let declared = self.game.kinds.get(kind.0);
        let ([x, y], size) = declared.map_or(([0; 2], [1; 2]), |it| (it.hitbox_offset, it.hitbox));
        let hitbox = Hitbox {
            x: self.attr(kind, "hitbox_x", x),
            y: self.attr(kind, "hitbox_y", y),
            width: self.attr::<u8>(kind, "hitbox_width", 0),
            height: self.attr::<u8>(kind, "hitbox_height", 0),
        };
        if let Some(kind) = self.game.kinds.get_mut(kind.0) {
            // Set here so that the check, and not a cast, meets a side of 256.
            for (attr, side) in [hitbox.width, hitbox.height].iter().zip(size) {
                kind.attrs[attr.name()].init = side.into();
            }
            let name = |attr: Attr| Some(attr.name().into());
            kind.hitbox_attrs = crate::model::HitboxAttrs {
                x: name(hitbox.x),
                y: name(hitbox.y),
                width: name(hitbox.width),
                height: name(hitbox.height),
            };
        }
        hitbox
    }
}
