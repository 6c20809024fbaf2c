//! The ids of messages. An id can be made only if the English catalogue has that message.

/// Every `id` and `id.attribute` of the English catalogue, sorted. The build script writes the list.
static IDS: &[&str] = include!(concat!(env!("OUT_DIR"), "/message_ids.rs"));

/// Names a message in the catalogues, as `id` or `id.attribute`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MessageId(&'static str);

impl MessageId {
    /// Finds the message whose id is the concatenation of `parts`.
    pub const fn find(parts: &[&str]) -> Option<Self> {
        let mut low = 0;
        let mut high = IDS.len();
        while low < high {
            let middle = (low + high) / 2;
            match compare(IDS[middle].as_bytes(), parts) {
                0 => return Some(Self(IDS[middle])),
                ..0 => low = middle + 1,
                _ => high = middle,
            }
        }
        None
    }

    /// Like [`Self::find`], but for use in a constant, where a missing message is a compile error.
    pub const fn known(parts: &[&str]) -> Self {
        Self::find(parts).expect("assets/messages/en has no such message")
    }

    /// Checks that `FAMILY-NAME` is a message for each of `names`. In a constant, a missing one is a compile error.
    pub const fn require(family: &str, mut names: &[&str]) {
        while let [name, rest @ ..] = names {
            Self::known(&[family, "-", name]);
            names = rest;
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        IDS.iter().copied().map(Self)
    }

    pub fn attribute(self, name: &str) -> Option<Self> {
        Self::find(&[self.0, ".", name])
    }

    pub const fn as_str(self) -> &'static str {
        self.0
    }
}

/// Returns a negative number, zero or a positive number as `id` sorts before, equal to or after the concatenation of
/// `parts`, in which `_` counts as `-`.
const fn compare(mut id: &[u8], mut parts: &[&str]) -> i32 {
    while let [part, later @ ..] = parts {
        let mut part = part.as_bytes();
        while let [theirs, rest @ ..] = part {
            let [ours, id_rest @ ..] = id else { return -1 };
            let theirs = if *theirs == b'_' { b'-' } else { *theirs };
            if *ours != theirs {
                return *ours as i32 - theirs as i32;
            }
            id = id_rest;
            part = rest;
        }
        parts = later;
    }
    id.len() as i32
}

/// `id!("name")` makes a [`MessageId`] that is checked at compile time.
macro_rules! id {
    ($($part:literal),+) => {{
        const ID: $crate::base::MessageId = $crate::base::MessageId::known(&[$($part),+]);
        ID
    }};
}
pub(crate) use id;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_id_is_found_from_its_parts_and_nothing_else_is() {
        for id in MessageId::all() {
            let (head, tail) = id.as_str().split_at(2);
            assert_eq!(MessageId::find(&[head, "", tail]), Some(id));
            assert_eq!(MessageId::find(&[head, tail, "?"]), None);
        }
        assert_eq!(MessageId::find(&["panel-"]), None);
    }
}
