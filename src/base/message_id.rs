//! The names of messages. One that the English catalogue lacks cannot be made.

/// Every `id` and `id.attribute`, in order.
static IDS: &[&str] = include!(concat!(env!("OUT_DIR"), "/message_ids.rs"));

/// A message of the catalogues, as `id` or `id.attribute`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MessageId(&'static str);

impl MessageId {
    /// The message whose name is these parts run together, if there is one.
    pub const fn find(parts: &[&str]) -> Option<Self> {
        let (mut low, mut high) = (0, IDS.len());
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

    /// The same for a constant, which does not compile unless there is one.
    pub const fn known(parts: &[&str]) -> Self {
        Self::find(parts).expect("assets/messages/en has no such message")
    }

    /// Holds a constant's `names` each to have a message in `family`.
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

/// Negative, zero or positive as `id` sorts before, with or after the parts run together. In them `_` stands for `-`.
const fn compare(mut id: &[u8], mut parts: &[&str]) -> i32 {
    while let [part, later @ ..] = parts {
        let mut part = part.as_bytes();
        while let [theirs, rest @ ..] = part {
            let [ours, id_rest @ ..] = id else { return -1 };
            let theirs = if *theirs == b'_' { b'-' } else { *theirs };
            if *ours != theirs {
                return *ours as i32 - theirs as i32;
            }
            (id, part) = (id_rest, rest);
        }
        parts = later;
    }
    id.len() as i32
}

/// `id!("name")`: a [`MessageId`] that is checked when it is compiled.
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
