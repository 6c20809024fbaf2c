//! A student's tries at the open stop's question.

use crate::base::Value;

/// See the module.
#[derive(Clone, Debug, Default)]
pub struct AnswerAttempts {
    /// The edge or direction that has been clicked, and not yet checked.
    pub selected: Option<Value>,
    /// What has been committed to, and not yet judged.
    pub submitted: Option<Value>,
    pub wrong: Vec<Value>,
    pub right: Option<Value>,
    /// The right answer that the tries were held against. With another, it is another question.
    pub key: Option<Value>,
}
