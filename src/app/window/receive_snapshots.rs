//! Takes the worker's new snapshots into the state, at the start of each frame.

use crate::{
    app::{document::open::abandon_failed_document, platform::worker::Worker, services::Services, state::State},
    base::text,
    engine::session::{MoveResult, Snapshot},
};

pub fn receive(state: &mut State, services: &mut Services) {
    let snapshots = services.worker.poll();
    let has_new_snapshot = !snapshots.is_empty();
    for snapshot in snapshots {
        merge(state, &services.worker, snapshot);
    }
    state.is_snapshot_current = services.is_up_to_date(&state.snapshot);

    let reader = state.reader();
    let State { document, snapshot, per_document, .. } = state;
    let is_current = state.is_snapshot_current;
    let has_stale_panels = per_document.has_stale_panels;
    if is_current
        && !has_stale_panels
        && snapshot.problem.is_none()
        && let Some(step) = &snapshot.step
    {
        document.set_cursor(step.anchor.clone());
    }

    let is_of_this_document = !has_stale_panels || is_current && snapshot.settled;
    let screen = is_of_this_document.then_some(&*snapshot);
    let text = per_document.lesson.text_mut();
    if has_new_snapshot {
        per_document.thumbnail.invalidate();
        text.invalidate_facts();
    }
    text.update(document, screen, reader, || services.new_worker());

    // The worker has answered, and has no panels for the new document but only a problem.
    if is_current
        && has_stale_panels
        && let Some(problem) = snapshot.problem.clone()
    {
        abandon_failed_document(state, services, problem);
    }
}

fn merge(state: &mut State, worker: &Worker, snapshot: Snapshot) {
    // The previous document's panels stay on the screen until the first panels of this one arrive.
    if state.per_document.has_stale_panels && worker.has_answered(&snapshot) && !snapshot.panels.is_empty() {
        state.snapshot = Snapshot::default();
        state.per_document.has_stale_panels = false;
    }
    let move_result = |snapshot: &Snapshot| snapshot.step.as_ref().map(|step| step.move_result);
    if let Some(MoveResult::PixelNotVisited(pixel)) = move_result(&snapshot)
        && move_result(&snapshot) != move_result(&state.snapshot)
    {
        state.show_info(text!("step-never-at", pixel = pixel));
    }
    state.snapshot.merge(snapshot);
}
