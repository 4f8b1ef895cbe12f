//! The name and fields of every action, value and condition. Reading, writing, suggestions and the walker all come
//! from these rows; `table` explains the notation.

use super::table::prelude::*;
use crate::model::*;

tagged! {
    Step, "an action" {
        "wait_frames" (frames) => (Step::WaitFrames(frames));
        "wait_until" (cond) => (Step::WaitUntil(cond));
        "move_to" {x, y, frames} => (Step::MoveTo { x, y, frames });
        "move_by" {x, y, frames} => (Step::MoveBy { x, y, frames });
        "tween" | "rotate" {field, by, frames} => (Step::Tween { field, by, frames });
        "move_toward" {x, y, pace} => (Step::MoveToward { x, y, pace });
        "follow" {path, pace} => (Step::Follow { path, pace });
        "home" {target, pace} => (Step::Home { target, pace });
        "fly" {angle, speed, steered = false} => (Step::Fly { angle, speed, steered });
        "attach" {target, offset = [Value::Int(0), Value::Int(0)]} => (Step::Attach { target, offset });
        "flood" (flood) => (Step::Flood(flood));

        "set" {place, value} => (Step::Set { place, value });
        "add" {place, value} => (Step::Add { place, value });
        "seed" (value) => (Step::Seed(value));
        "spawn" (spawn) => (Step::Spawn(spawn));
        "despawn" => (Step::Despawn);
        "trigger_state_change" (change) => (Step::TriggerStateChange(change));

        "sequence" (actions) => (Step::Sequence(actions));
        "loop" (actions) => (Step::Loop(actions));
        "repeat" {times, actions} => (Step::Repeat { times, actions });
        "while" {cond, actions} => (Step::While { cond, actions });
        "if" {cond, then, otherwise as "else" = default()} => (Step::If { cond, then, otherwise });
        "match" {value, cases, otherwise as "else" = default()} => (Step::Match { value, cases, otherwise });
        "parallel" (children) => (Step::Parallel(children));
        "race" (children) => (Step::Race(children));
        "for_each" {search, actions} => (Step::ForEach { search, actions });
        "call" {script, args = default()} => (Step::Call { script, args });

        "pause" (kinds) => (Step::Pause(kinds));
        "resume" (kinds) => (Step::Resume(kinds));
        "enter_scene" (scene) => (Step::EnterScene(scene));

        "show" {sheet, frame = Value::Int(0)} => (Step::Show { sheet, frame });
        "hide" => (Step::Hide);
        "play" {sheet, cycle = Value::Int(0), once = false} => (Step::Play { sheet, cycle, once });
        "draw" {tileset, frame, at, count = Value::Int(1)} => (Step::Draw { tileset, frame, at, count });
        "draw_tiles" (tiles) => (Step::DrawTiles(tiles));
        "text" {font, text, at} => (Step::Text { font, text, at });
        "number" {font, value, at, digits, zeros = false} => (Step::Number { font, value, at, digits, zeros });
        "print" (printing) => (Step::Print(printing));
        "typewrite" (typing) => (Step::Typewrite(typing));
        "recolor" {layer, from, to} => (Step::Recolor { layer, from, to });

        "play_music" (music) => (Step::PlayMusic(music));
        "save" => (Step::Save);
        "erase_save" => (Step::EraseSave);
        "fast_forward" (ticks) => (Step::FastForward(ticks));
        "stop_music" => (Step::StopMusic);
        "pause_music" => (Step::PauseMusic);
        "resume_music" => (Step::ResumeMusic);
        "play_sound" (sound) => (Step::PlaySound(sound));
        includes WorldStep: step => (Step::World(step));
    }

    Value, "a value", part Value, form by_hand {
        "state" (name) => (Value::State(name));
        "arg" (name) => (Value::Arg(name));
        "frame" => (Value::Frame);
        "table" {table, index} => (Value::Table { table, index });
        "add" [a, b] => (Value::Binary(Operator::Add, a, b));
        "sub" [a, b] => (Value::Binary(Operator::Sub, a, b));
        "mul" [a, b] => (Value::Binary(Operator::Mul, a, b));
        "div" [a, b] => (Value::Binary(Operator::Div, a, b));
        "rem" [a, b] => (Value::Binary(Operator::Rem, a, b));
        "min" [a, b] => (Value::Binary(Operator::Min, a, b));
        "max" [a, b] => (Value::Binary(Operator::Max, a, b));
        "bit_and" [a, b] => (Value::Binary(Operator::BitAnd, a, b));
        "bit_or" [a, b] => (Value::Binary(Operator::BitOr, a, b));
        "bit_xor" [a, b] => (Value::Binary(Operator::BitXor, a, b));
        "shl" [a, b] => (Value::Binary(Operator::Shl, a, b));
        "shr" [a, b] => (Value::Binary(Operator::Shr, a, b));
        "abs" (value) => (Value::Abs(value));
        "choose" {cond, then, otherwise as "else"} => (Value::Choose { cond, then, otherwise });
        "random" (below) => (Value::Random(below));
        "angle_to" (target) => (Value::AngleTo(target));
        "aim_at" (target) => (Value::AimAt(target));
        "angle_of" [right, down] => (Value::AngleOf(right, down));
        "sin" (angle) => (Value::Sin(angle));
        "cos" (angle) => (Value::Cos(angle));
        "pages" {strings, index} => (Value::Pages { strings, index });
        "hitter" (kind) => (Value::Hitter(kind));
        "direction" (cell) => (Value::Direction(cell));
        "count" (search) => (Value::Count(search));
        "best" {search, by} => (Value::Best { search, by });
        "camera_x" => (Value::World(WorldValue::CameraX));
        "camera_y" => (Value::World(WorldValue::CameraY));
        "cell_at" (at) => (Value::World(WorldValue::CellAt(at)));
        "nobody" => (Value::Nobody);
        "me" => (Value::Me);
        "candidate" => (Value::Candidate);
        includes Place: place => (Value::Read(place));
        untagged number => (Value::Int(number));
    }

    Place, "a place", part Place, form by_hand {
        "of" [object, field] => (Place::Of(object, field));
        "var" (name) => (Place::Var(name));
        "item" {array, index} => (Place::Item { array, index });
        "cell" (cell) => (Place::Cell(cell));
        includes Field: field => (Place::Own(field));
    }

    Field, "an object field", form by_hand {
        "attr" (name) => (Field::Attr(name));
        "x" => (Field::X);
        "y" => (Field::Y);
    }

    Cond, "a condition", part Cond, form by_hand {
        "lt" [a, b] => (Cond::Compare(Comparison::Lt, a, b));
        "le" [a, b] => (Cond::Compare(Comparison::Le, a, b));
        "gt" [a, b] => (Cond::Compare(Comparison::Gt, a, b));
        "ge" [a, b] => (Cond::Compare(Comparison::Ge, a, b));
        "eq" [a, b] => (Cond::Compare(Comparison::Eq, a, b));
        "ne" [a, b] => (Cond::Compare(Comparison::Ne, a, b));
        "all" (conds) => (Cond::All(conds));
        "any" (conds) => (Cond::Any(conds));
        "not" (cond) => (Cond::Not(cond));
        "has_save" => (Cond::HasSave);
        "collided" => (Cond::Collided);
        "hit_by" (kind) => (Cond::HitBy(kind));
        "exists" (target) => (Cond::Exists(target));
        "near" {target, radius} => (Cond::Near { target, radius });
        "reached" (cell) => (Cond::Reached(cell));
        "held" {buttons, pad = 1} => (Cond::Input { how: Press::Held, pad, buttons });
        "pressed" {buttons, pad = 1} => (Cond::Input { how: Press::Pressed, pad, buttons });
        "repeated" {buttons, pad = 1} => (Cond::Input { how: Press::Repeated, pad, buttons });
    }

    Change, "a state change" {
        "add" {state, value} => (Change::Add { state, value });
        "set" {state, value} => (Change::Set { state, value });
        "game_over" (outcome) => (Change::GameOver(outcome));
    }

    Rank, "a rank" {
        "highest" (value) => (Rank::Highest(value));
        "lowest" (value) => (Rank::Lowest(value));
        "nearest" => (Rank::Nearest);
        "farthest" => (Rank::Farthest);
    }

    Speed, "a speed", form by_hand {
        "attr" (name) => (Speed::Attr(name));
        untagged speed => (Speed::Fixed(speed));
    }

    Outcome, "an outcome" {
        "won" => (Outcome::Won);
        "lost" => (Outcome::Lost);
    }

    Layer, "a layer" {
        "background" => (Layer::Background);
        "sprites" => (Layer::Sprites);
    }
}

records! {
    Pace { speed, progress }
    Flood { grid, from, below, steer = true }
    Spawn { kind, at, with = default(), into, actions = default() }
    Case { is, actions }
    Tiles { tileset, from, at, size, stride }
    Printing { strings, index, page = Value::Int(0), at }
    Typing { printing, frames }
    Cell { grid, at }
    Search { kind, within, filter as "where" }
}
