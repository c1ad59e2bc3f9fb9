//! What `solve` and `count` share: their options, and the run over the input.

use super::answer::{Answer, Printer, Question};
use crate::Result;
use crate::cli::common::{
    BudgetArgs, Exit, Host, InputArgs, OutputArgs, ThreadArgs, for_each_record,
};
use crate::solve::{Goal, solver_with};

#[derive(clap::Args)]
pub(super) struct SearchArgs {
    #[command(flatten)]
    pub(super) input: InputArgs,
    /// The solver; `ninefold solve --list-solvers` names them
    #[arg(long, value_name = "NAME", default_value = "auto")]
    solver: String,
    /// The seed of solvers that guess at random
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
}

impl SearchArgs {
    pub(super) fn run(&self, host: &Host, question: Question, goal: Goal) -> Result<Exit> {
        let solver = solver_with(&self.solver, &host.solver_options(self.seed))?;
        let budget = self.budget.budget();
        let mut printer = Printer::open(&self.output, question)?;
        let done = for_each_record(
            &self.input,
            self.threads,
            |record| {
                let outcome = solver.solve(&record.puzzle, goal, &budget)?;
                Answer::checked(&record.puzzle, outcome)
            },
            |record, answer| printer.print(&record.puzzle, &answer),
        );
        printer.finish_after(done)
    }
}
