//! A growing list whose copies share the parts that they have in common.

use std::{
    ops::{Index, IndexMut},
    sync::Arc,
};

const CHUNK_LEN: usize = 1024;

/// A list stored as copy-on-write chunks, so that a checkpoint costs only the chunks that were changed after it.
#[derive(Clone, Debug, PartialEq)]
pub struct ChunkedVec<T> {
    chunks: Vec<Arc<Vec<T>>>,
    len: usize,
}

impl<T> Default for ChunkedVec<T> {
    fn default() -> Self {
        Self { chunks: Vec::new(), len: 0 }
    }
}

impl<T: Clone> ChunkedVec<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.chunks.get(index / CHUNK_LEN)?.get(index % CHUNK_LEN)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.chunks.iter().flat_map(|chunk| chunk.iter())
    }

    pub fn push(&mut self, value: T) {
        if self.len.is_multiple_of(CHUNK_LEN) {
            self.chunks.push(Arc::new(Vec::with_capacity(CHUNK_LEN)));
        }
        Arc::make_mut(&mut self.chunks[self.len / CHUNK_LEN]).push(value);
        self.len += 1;
    }

    /// The memory that it costs to keep `earlier` beside this list: its table of chunks, and the chunks that have been
    /// copied since. New chunks do not count, because the finished list needs them anyway.
    pub fn bytes_to_keep(&self, earlier: &Self) -> usize {
        let copied = earlier.chunks.iter().zip(&self.chunks).filter(|(old, new)| !Arc::ptr_eq(old, new));
        size_of_val(&earlier.chunks[..]) + copied.map(|(old, _)| size_of_val(&old[..])).sum::<usize>()
    }
}

impl<T: Clone> Extend<T> for ChunkedVec<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        for value in values {
            self.push(value);
        }
    }
}

impl<T> Index<usize> for ChunkedVec<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.chunks[index / CHUNK_LEN][index % CHUNK_LEN]
    }
}

impl<T: Clone> IndexMut<usize> for ChunkedVec<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut Arc::make_mut(&mut self.chunks[index / CHUNK_LEN])[index % CHUNK_LEN]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_keeps_its_values_and_costs_only_the_chunks_that_change() {
        let mut list = ChunkedVec::default();
        list.extend(0..10 * CHUNK_LEN + 5);
        let earlier = list.clone();
        list[3] = 0;
        list.extend(0..3 * CHUNK_LEN);
        assert!(earlier.iter().copied().eq(0..10 * CHUNK_LEN + 5));
        assert_eq!((list[3], list.get(list.len() - 1), list.get(list.len())), (0, Some(&(3 * CHUNK_LEN - 1)), None));
        assert_eq!(list.bytes_to_keep(&earlier), (11 + CHUNK_LEN + 5) * size_of::<usize>());
    }
}
