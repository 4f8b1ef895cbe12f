//! The part of a class's turn that goes on with its native loops.

use super::{
    Emitter,
    activities::KindCode,
    text::{Text, put},
};
use crate::{
    layout::{Class, Pool},
    native::Form,
};

impl Emitter<'_> {
    /// Ahead of the turn of a class that has activities too.
    pub(super) fn poll_first(&self, class: &Class, code: &mut KindCode) {
        let name = format!("class_{}_polls", class.number);
        put!(
            code.turn,
            "\tlda thread_page + {},x\n\tcmp #THREAD_POLLING\n\tjeq {name}",
            class.threads
        );
        put!(code.aside, "{name}:");
        let mut entries = Text::default();
        self.resume(class, None, &mut code.aside, &mut entries);
        code.aside.0 += &entries.0;
    }

    /// The whole turn of a class that either sleeps or polls.
    pub(super) fn only_polls(&self, pool: &Pool, class: &Class, code: &mut KindCode) {
        let (number, threads) = (class.number, class.threads);
        let name = format!("class_{number}");
        let sleep = format!(
            "\tdec thread_timer + {threads},x\n\tjne {name}_next\n\twake_point {name}_wake, {number}"
        );
        let test = format!("\tlda thread_page + {threads},x");
        match class.polls[..] {
            [only] if self.build.routines[only.0].is_perpetual => {}
            _ if pool.starts_with(class) => {
                put!(code.before, "{name}_asleep:\n{sleep}");
                put!(code.turn, "{test}\n\tbmi {name}_asleep");
            }
            _ => put!(
                code.turn,
                "{test}\n\tbpl {name}_polls\n{sleep}\n{name}_polls:"
            ),
        }
        let mut sites = class.polls.iter().map(|&id| self.site(id));
        let inline = sites
            .find(|site| site.is_in_turn())
            .map(|site| self.routine(site));
        let first = inline.as_ref().and_then(|(_, first)| first.clone());
        self.resume(class, first, &mut code.turn, &mut code.aside);
        if let Some(([before, main, after, aside], _)) = inline {
            code.before.0 += &before.0;
            code.turn.0 += &main.0;
            code.after.0 += &after.0;
            code.aside.0 += &aside.0;
        }
    }

    /// Goes to where the thread's timer says, or falls into `next`.
    fn resume(&self, class: &Class, next: Option<String>, text: &mut Text, aside: &mut Text) {
        let mut ways = Vec::new();
        for &id in &class.polls {
            let routine = &self.build.routines[id.0];
            let site = self.site(id);
            if routine.form == Form::Inline && !site.is_in_turn() {
                aside
                    .0
                    .extend(self.routine(site).0.map(|section| section.0));
            }
            for resume in &routine.resumes {
                let mut label = self.native_entry(id, resume.at);
                if routine.form == Form::Shared {
                    let entry = format!("class_{}_resume_{}", class.number, resume.number);
                    put!(
                        aside,
                        "{entry}:\n\tldy #{}\n\tjsr enter_thread\n\tjmp {label}",
                        class.number
                    );
                    label = entry;
                }
                ways.push((resume.number, label));
            }
        }
        ways.sort_by_key(|(_, label)| Some(label) == next.as_ref());
        let ((_, last), others) = ways
            .split_last()
            .expect("a loop that polls has a place to resume");
        if !others.is_empty() {
            put!(text, "\tlda thread_timer + {},x", class.threads);
        }
        for (number, label) in others {
            put!(text, "\tcmp #{number}\n\tjeq {label}");
        }
        if Some(last) != next.as_ref() {
            put!(text, "\tjmp {last}");
        }
    }
}
