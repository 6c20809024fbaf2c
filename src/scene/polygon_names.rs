//! The names that panels show for polygons, their vertices and their edges.

use super::{FaceId, Geometry, PolygonIx};

impl Geometry {
    /// Names a face by a letter if the scene has at most 26 ids, or else by its number.
    pub fn name(&self, id: FaceId) -> String {
        if self.id_count() <= 26 { char::from(b'A' + id.0.min(25) as u8).to_string() } else { format!("#{}", id.0) }
    }

    /// Names a polygon "A", or "A/2" if it is one of several pieces that share a name.
    pub fn piece_name(&self, polygon: PolygonIx) -> String {
        let before = |id: u32| self.polygons.partition_point(|other| self.faces[other.face as usize].id.0 < id) as u32;
        let name = self.name(self.id(polygon));
        let id = self.id(polygon).0;
        if before(id + 1) - before(id) > 1 { format!("{name}/{}", polygon.0 - before(id) + 1) } else { name }
    }

    /// Converts the number of a polygon's vertex to its number in the whole face. Vertices that clipping added come
    /// last.
    pub fn vertex_number(&self, polygon: PolygonIx, vertex: u32) -> usize {
        let in_polygon = self.vertices_of(polygon);
        let in_face = &self.vertices[self.face(polygon).vertices.range()];
        match in_polygon.get(vertex as usize) {
            Some(_) if in_polygon.len() == in_face.len() => vertex as usize,
            Some(face_vertex) => in_face.iter().position(|other| other.position == face_vertex.position).unwrap_or(0),
            None => in_face.len() + vertex as usize - in_polygon.len(),
        }
    }

    /// Names an edge. "A·01" is the edge of polygon A between its vertices 0 and 1. With named vertices it is "P1P2",
    /// in their order round the polygon.
    pub fn edge_name(&self, polygon: PolygonIx, ends: [u32; 2]) -> String {
        let [a, b] = ends.map(|end| self.vertex_number(polygon, end));
        let names = self.vertex_names(polygon);
        let low = a.min(b);
        let high = a.max(b);
        if high < names.len() {
            let [from, to] = if low == 0 && high + 1 == names.len() { [high, low] } else { [low, high] };
            return format!("{}{}", names[from], names[to]);
        }
        let gap = if high > 9 { "–" } else { "" };
        format!("{}·{low}{gap}{high}", self.piece_name(polygon))
    }

    /// Names vertex `number` of a polygon's face: "A0", or the name that the setup gives it.
    pub fn vertex_name(&self, polygon: PolygonIx, number: usize) -> String {
        let given = self.vertex_names(polygon).get(number).cloned();
        given.unwrap_or_else(|| format!("{}{number}", self.name(self.id(polygon))))
    }

    pub fn vertex_names(&self, polygon: PolygonIx) -> &[String] {
        &self.objects[self.object_of(polygon)].placement.vertex_names
    }
}
