//! Takes one region through writing, improving and the giving out of scratch bytes.

use super::{
    builder::{Builder, Callee},
    contexts::Context,
    graph::{BlockId, End, Exit, Graph},
    instr::{Area, Index, Instr, Mnemonic, Operand},
    liveness::drop_dead,
    reuse::{Goal, drop_repeats},
    routine::{Back, Form, Resume, Routine},
    scratch,
};
use crate::{
    address::{Register, UnitId},
    ir::{Statement, Task},
    options::Fault,
};
use cartwright_runtime::constants::THREAD_POLLING;
use cartwright_script::Source;
use std::collections::BTreeMap;

pub(super) struct Job<'a> {
    pub unit: UnitId,
    pub source: &'a Source,
    pub body: &'a [Statement],
    pub context: Context,
    pub is_subroutine: bool,
    pub may_copy: bool,
    pub is_banked: bool,
    pub callees: &'a BTreeMap<UnitId, Callee>,
    /// The number of its first place to resume at.
    pub first_resume: usize,
    pub fault: Option<Fault>,
}

fn pauses(statement: &Statement) -> bool {
    match statement.task {
        Task::Wait(_) | Task::WaitUntil(_) => true,
        Task::Interpreted(_) => false,
        _ => statement.blocks().into_iter().flatten().any(pauses),
    }
}

/// Fails with the place of a statement that needs more scratch bytes than there are.
pub(super) fn compile(job: &Job) -> Result<Routine, Source> {
    let form = match job.body.iter().any(pauses) {
        _ if job.is_subroutine => Form::Subroutine,
        true if job.context.has_one_class => Form::Inline,
        true => Form::Shared,
        false => Form::Run,
    };
    let mut builder = Builder::new(job.context, job.callees, form == Form::Inline, job.fault);
    builder.sources.push(job.source.clone());
    let entry = builder.here();
    builder.arrivals.push(entry);
    let start = builder.here();
    builder.may_look_up = job.may_copy;
    builder.block(job.body);
    builder.leave(if job.is_subroutine {
        Exit::Return
    } else {
        Exit::Done
    });
    if let Some(source) = builder.overflow {
        return Err(builder.sources.swap_remove(source));
    }
    let keeps_bank = job.is_subroutine && job.is_banked && !builder.escapes.is_empty();
    if keeps_bank {
        let push = [
            (Mnemonic::Lda, Register::Bank.into()),
            (Mnemonic::Pha, Operand::Implied),
        ];
        builder.graph[entry].instrs = push
            .map(|(mnemonic, operand)| Instr {
                mnemonic,
                operand,
                carry: None,
                source: 0,
            })
            .into();
    }
    let mut routine = Routine {
        unit: job.unit,
        form,
        graph: builder.graph,
        entry,
        escapes: builder.escapes,
        resumes: Vec::new(),
        calls: builder.calls,
        never_leaves: false,
        is_perpetual: false,
        keeps_bank,
        searches: builder.searches,
        sources: builder.sources,
    };
    routine.skip_round_trips(&builder.arrivals);
    routine.keep_thread_state(&builder.yields, &builder.arrivals, job.first_resume);
    let start = routine.graph.landing(start);
    let is_one_round = matches!(routine.resumes[..], [only] if only.at == start);
    routine.improve(job.fault);
    routine.never_leaves = form == Form::Inline
        && is_one_round
        && routine.exits().all(|exit| exit != Exit::Done)
        && routine
            .escapes
            .iter()
            .all(|escape| escape.is_brief() && escape.back != Back::Bytecode(Exit::Done));
    scratch::allocate(&mut routine.graph).map_err(|source| routine.sources[source].clone())?;
    routine.put_steady_path_first();
    Ok(routine)
}

impl Routine {
    /// Lets one escape lead straight to the next.
    fn skip_round_trips(&mut self, arrivals: &[BlockId]) {
        for escape in &mut self.escapes {
            let Back::Native(back) = escape.back else {
                continue;
            };
            let block = self.graph.landing(back);
            let is_handing_over =
                |instr: &Instr| matches!(instr.operand, Operand::Class | Operand::EnterThread);
            if let End::Exit(exit @ (Exit::Done | Exit::Escape(_))) = self.graph[block].end
                // After a yield, only the way in marks the thread as polling again.
                && (exit == Exit::Done || !arrivals.contains(&back) || !self.form.polls())
                && self.graph[block].instrs.iter().all(is_handing_over)
            {
                escape.back = Back::Bytecode(exit);
            }
        }
    }

    /// Marks the thread as polling on the way in, and says where it resumes on the way out.
    fn keep_thread_state(
        &mut self,
        yields: &[(BlockId, BlockId)],
        arrivals: &[BlockId],
        first: usize,
    ) {
        let mut sites = Vec::new();
        for &(site, resume) in yields {
            let at = self.graph.landing(resume);
            let known = self.resumes.iter().position(|resume| resume.at == at);
            let number = (first + known.unwrap_or(self.resumes.len())) as u8;
            self.resumes
                .extend(known.is_none().then_some(Resume { number, at }));
            sites.push((site, number));
        }
        if self.resumes.is_empty() {
            return;
        }
        for &arrival in arrivals {
            self.set_thread(arrival, Area::ThreadPage, THREAD_POLLING);
            self.set_thread(arrival, Area::ThreadTimer, first as u8);
        }
        let (last, _) = sites[sites.len() - 1];
        let finish = BlockId(self.graph.blocks.len());
        self.graph.blocks.push(self.graph[last].clone());
        self.graph.order.push(finish);
        for (site, number) in sites {
            if self.resumes.len() > 1 {
                self.set_thread(site, Area::ThreadTimer, number);
            }
            self.graph[site].end = End::Goto(finish);
        }
    }

    fn set_thread(&mut self, block: BlockId, area: Area, value: u8) {
        let index = if self.form == Form::Inline {
            Index::X
        } else {
            Index::Y
        };
        let thread = (index == Index::Y).then_some((Mnemonic::Ldy, Register::Thread.into()));
        let store = [
            (Mnemonic::Lda, Operand::Number(value)),
            (Mnemonic::Sta, Operand::Memory(area, index)),
        ];
        let block = &mut self.graph[block];
        let instr = |(mnemonic, operand)| Instr {
            mnemonic,
            operand,
            carry: None,
            source: block.source,
        };
        let instrs: Vec<Instr> = thread.into_iter().chain(store).map(instr).collect();
        block.instrs.extend(instrs);
    }

    fn entries(&mut self) -> impl Iterator<Item = &mut BlockId> {
        let backs = self
            .escapes
            .iter_mut()
            .filter_map(|escape| match &mut escape.back {
                Back::Native(back) => Some(back),
                Back::Never | Back::Bytecode(_) => None,
            });
        let resumes = self.resumes.iter_mut().map(|resume| &mut resume.at);
        [&mut self.entry].into_iter().chain(backs).chain(resumes)
    }

    fn improve(&mut self, fault: Option<Fault>) {
        self.graph.entries = self.entries().map(|entry| *entry).collect();
        let tidy = |graph: &mut Graph| {
            drop_dead(graph);
            graph.shorten();
        };
        self.graph.shorten();
        for goal in [Goal::Loads, Goal::Loads, Goal::Carries] {
            drop_repeats(&mut self.graph, goal, fault);
            tidy(&mut self.graph);
        }
        let landings = self.graph.entries.clone();
        self.entries()
            .zip(landings)
            .for_each(|(entry, landing)| *entry = landing);
    }

    /// Of a loop that polls, what runs from one frame's resuming to its yield is hot.
    fn put_steady_path_first(&mut self) {
        let Some(first) = self.resumes.first() else {
            return;
        };
        let graph = &mut self.graph;
        let starts: Vec<BlockId> = self.resumes.iter().map(|resume| resume.at).collect();
        let is_resumed = graph.reached_from(&starts);
        let mut yields = vec![false; graph.blocks.len()];
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &block in graph.order.iter().rev() {
                let end = graph[block].end;
                let leads_there =
                    end == End::Exit(Exit::Yield) || end.targets().iter().any(|to| yields[to.0]);
                has_grown |= std::mem::replace(&mut yields[block.0], leads_there) != leads_there;
            }
        }
        for block in graph.order.clone() {
            graph[block].is_cold |= !(is_resumed[block.0] && yields[block.0]);
        }
        let start = graph.order.iter().position(|&block| block == first.at);
        graph.order.rotate_left(start.expect("an entry is kept"));
        let blocks = &graph.blocks;
        graph
            .order
            .sort_by_key(|block| blocks[block.0].end == End::Exit(Exit::Yield));
    }
}
