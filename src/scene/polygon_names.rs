//! What polygons, their corners and their edges are called.

use super::{FaceId, Geometry, PolygonIx};

impl Geometry {
    /// A letter while there are enough letters, or else the number.
    pub fn name(&self, id: FaceId) -> String {
        if self.id_count() <= 26 { char::from(b'A' + id.0.min(25) as u8).to_string() } else { format!("#{}", id.0) }
    }

    /// A polygon's name, with its number where it is one of several pieces that share a name: "A" or "A/2".
    pub fn piece_name(&self, polygon: PolygonIx) -> String {
        let before = |id: u32| self.polygons.partition_point(|other| self.faces[other.face as usize].id.0 < id) as u32;
        let (name, id) = (self.name(self.id(polygon)), self.id(polygon).0);
        if before(id + 1) - before(id) > 1 { format!("{name}/{}", polygon.0 - before(id) + 1) } else { name }
    }

    /// The number that a polygon's vertex has in the face that it is a piece of. Those that clipping made come last.
    pub fn vertex_number(&self, polygon: PolygonIx, vertex: u32) -> usize {
        let (own, all) = (self.vertices_of(polygon), &self.vertices[self.face(polygon).vertices.range()]);
        match own.get(vertex as usize) {
            Some(_) if own.len() == all.len() => vertex as usize,
            Some(corner) => all.iter().position(|other| other.position == corner.position).unwrap_or(0),
            None => all.len() + vertex as usize - own.len(),
        }
    }

    /// "A·01": the side of polygon A between its corners 0 and 1. With named corners it is "P1P2", in their
    /// order round the polygon.
    pub fn edge_name(&self, polygon: PolygonIx, ends: [u32; 2]) -> String {
        let [a, b] = ends.map(|end| self.vertex_number(polygon, end));
        let (names, low, high) = (self.vertex_names(polygon), a.min(b), a.max(b));
        if high < names.len() {
            let [from, to] = if low == 0 && high + 1 == names.len() { [high, low] } else { [low, high] };
            return format!("{}{}", names[from], names[to]);
        }
        let gap = if high > 9 { "–" } else { "" };
        format!("{}·{low}{gap}{high}", self.piece_name(polygon))
    }

    /// "A0", or the name that the setup gives corner `number` of a polygon's face.
    pub fn vertex_name(&self, polygon: PolygonIx, number: usize) -> String {
        let given = self.vertex_names(polygon).get(number).cloned();
        given.unwrap_or_else(|| format!("{}{number}", self.name(self.id(polygon))))
    }

    pub fn vertex_names(&self, polygon: PolygonIx) -> &[String] {
        &self.objects[self.object_of(polygon)].placement.vertex_names
    }
}
