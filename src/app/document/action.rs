//! The actions that edit or replace the open document.

use super::recent_document::RecentDocument;
use crate::{base::Conventions, exhibit::Edit};
use std::sync::Arc;

#[derive(Clone)]
pub enum DocumentAction {
    Edit(Vec<Edit>),
    NewScene,
    ShowRecents,
    OpenRecent(Arc<RecentDocument>),
    /// Deletes the recent document that is stored under this name.
    DeleteRecent(String),
    /// Makes these conventions the user's own, and converts the open document to them.
    SetConventions(Conventions),
}
