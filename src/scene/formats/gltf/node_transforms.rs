//! Placing each glTF primitive in the world, by the tree of nodes, instances, skins and morph targets.

use super::{accessors::GltfDocument, damaged};
use crate::{base::Problem, scene::formats::mesh_builder::check_limits};
use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4, Mat4, Quat, Vec3};
use gltf::json::{
    Index, Mesh, Node, Root,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};
use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

/// The placement and deformation of one copy of a mesh.
#[derive(Clone)]
pub struct Pose<'a> {
    pub transform: DAffine3,
    /// The weight of each morph target.
    pub weights: &'a [f32],
    /// For each joint of its skin, the transform from the bind pose to the world.
    pub joints: Arc<[DMat4]>,
}

/// Lists the nodes of the default scene in order, each with its world transform.
fn placed_nodes(root: &Root) -> Result<Vec<(usize, DAffine3)>, Problem> {
    let roots: Vec<usize> =
        match root.scene.and_then(|scene| root.get(scene)).or(root.scenes.iter().find(|it| !it.nodes.is_empty())) {
            Some(scene) => scene.nodes.iter().map(|node| node.value()).collect(),
            None => {
                let children: HashSet<_> =
                    root.nodes.iter().flat_map(|node| node.children.iter().flatten()).map(|it| it.value()).collect();
                (0..root.nodes.len()).filter(|node| !children.contains(node)).collect()
            }
        };
    let mut pending: Vec<_> = roots.into_iter().rev().map(|node| (node, DAffine3::IDENTITY)).collect();
    let mut placed = Vec::new();
    let mut visited = HashSet::new();
    while let Some((index, parent)) = pending.pop() {
        // A node that is reached twice may be part of a cycle.
        let is_new = visited.insert(index);
        let node = match root.nodes.get(index) {
            Some(node) if is_new => node,
            _ => return Err(damaged(format!("nodes[{index}]"))),
        };
        let transform = parent * local_transform(node);
        placed.push((index, transform));
        pending.extend(node.children.iter().flatten().rev().map(|child| (child.value(), transform)));
    }
    Ok(placed)
}

fn local_transform(node: &Node) -> DAffine3 {
    match node.matrix {
        Some(matrix) => DAffine3::from_mat4(Mat4::from_cols_array(&matrix).as_dmat4()),
        None => DAffine3::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
            node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)).as_dquat().normalize(),
            node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
        ),
    }
}

/// Returns the transforms of the copies that `EXT_mesh_gpu_instancing` makes of a node's mesh, or else just the
/// identity.
fn instances(document: &GltfDocument, node: usize) -> Result<Vec<DAffine3>, Problem> {
    let given = &document.raw["nodes"][node]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    let read = |name: &str| {
        given[name].as_u64().map_or(Ok(Vec::new()), |index| document.read(Index::new(index as u32), |it| it))
    };
    let scales = read("SCALE")?;
    let rotations = read("ROTATION")?;
    let translations = read("TRANSLATION")?;
    let instance = |i: usize| {
        DAffine3::from_scale_rotation_translation(
            scales.get(i).map_or(DVec3::ONE, |scale| scale.truncate()),
            DQuat::from_vec4(rotations.get(i).map_or(DVec4::W, |rotation| rotation.normalize_or(DVec4::W))),
            translations.get(i).map_or(DVec3::ZERO, |translation| translation.truncate()),
        )
    };
    Ok((0..scales.len().max(rotations.len()).max(translations.len()).max(1)).map(instance).collect())
}

fn joints(
    document: &GltfDocument,
    node: &Node,
    transforms: &HashMap<usize, DAffine3>,
) -> Result<Arc<[DMat4]>, Problem> {
    let Some(skin) = node.skin.map(|skin| document.get(skin)).transpose()? else { return Ok(Arc::default()) };
    let binds = skin.inverse_bind_matrices.map(|binds| document.matrices(binds)).transpose()?.unwrap_or_default();
    let joint = |(i, node): (usize, &Index<Node>)| {
        transforms
            .get(&node.value())
            .map_or(DMat4::IDENTITY, |&transform| DMat4::from(transform) * binds.get(i).unwrap_or(&DMat4::IDENTITY))
    };
    Ok(skin.joints.iter().enumerate().map(joint).collect())
}

/// Lists every primitive of the scene with its pose, or fails if together they exceed the limits.
pub fn posed_primitives<'a>(document: &GltfDocument<'a>) -> Result<Vec<(&'a Primitive, Pose<'a>)>, Problem> {
    let root = document.root;
    let mut posed = Vec::new();
    let mut triangles = 0_usize;
    let mut vertices = 0_usize;
    let mut add = |mesh: &'a Mesh, pose: Pose<'a>| {
        for primitive in &mesh.primitives {
            let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { continue };
            let indices = document.count(primitive.indices.unwrap_or(positions))?;
            let per_triangle = if primitive.mode == Valid(Mode::Triangles) { 3 } else { 1 };
            triangles = triangles.saturating_add((indices / per_triangle).max(1));
            vertices = vertices.saturating_add(document.count(positions)?);
            check_limits(triangles, vertices)?;
            posed.push((primitive, pose.clone()));
        }
        Ok::<_, Problem>(())
    };
    let nodes = placed_nodes(root)?;
    let transforms = nodes.iter().copied().collect();
    for (index, transform) in nodes {
        let node = &root.nodes[index];
        let Some(mesh) = node.mesh.map(|mesh| document.get(mesh)).transpose()? else { continue };
        let weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        let joints = joints(document, node, &transforms)?;
        for instance in instances(document, index)? {
            add(mesh, Pose { transform: transform * instance, weights, joints: Arc::clone(&joints) })?;
        }
    }
    // A file with no nodes is only a library of meshes, so they are all shown.
    if root.nodes.is_empty() {
        for mesh in &root.meshes {
            let weights = mesh.weights.as_deref().unwrap_or_default();
            add(mesh, Pose { transform: DAffine3::IDENTITY, weights, joints: Arc::default() })?;
        }
    }
    Ok(posed)
}

impl Pose<'_> {
    /// Transforms a primitive's positions and normals to world space.
    pub fn apply(
        &self,
        primitive: &Primitive,
        document: &GltfDocument,
        positions: &mut [DVec3],
        normals: &mut [DVec3],
    ) -> Result<(), Problem> {
        for (target, &weight) in
            primitive.targets.iter().flatten().zip(self.weights).filter(|(_, weight)| **weight != 0.0)
        {
            for (values, displacements) in [(&mut *positions, target.positions), (&mut *normals, target.normals)] {
                let displacements = displacements
                    .map(|displacements| document.read(displacements, DVec4::truncate))
                    .transpose()?
                    .unwrap_or_default();
                for (value, by) in values.iter_mut().zip(displacements) {
                    *value += by * f64::from(weight);
                }
            }
        }
        let mut skinned = vec![DMat4::ZERO; if self.joints.is_empty() { 0 } else { positions.len() }];
        for set in (0..).take_while(|&set| primitive.attributes.contains_key(&Valid(Semantic::Joints(set)))) {
            let joints = document.attribute(primitive, Semantic::Joints(set))?;
            let weights = document.attribute(primitive, Semantic::Weights(set))?;
            for (sum, (joints, weights)) in skinned.iter_mut().zip(joints.into_iter().zip(weights)) {
                *sum += (0..4).filter_map(|i| Some(*self.joints.get(joints[i] as usize)? * weights[i])).sum::<DMat4>();
            }
        }
        // A skin overrides the node's own transform. Its weights need not add up to 1.
        let blend = |i: usize| {
            skinned.get(i).filter(|sum| sum.w_axis.w > 0.0).map(|&sum| DAffine3::from_mat4(sum / sum.w_axis.w))
        };
        for (i, position) in positions.iter_mut().enumerate() {
            *position = blend(i).unwrap_or(self.transform).transform_point3(*position);
        }
        let normal_matrix = |transform: DAffine3| transform.matrix3.inverse().transpose();
        let unskinned = normal_matrix(self.transform);
        for (i, normal) in normals.iter_mut().enumerate() {
            *normal = blend(i).map_or(unskinned, normal_matrix) * *normal;
        }
        Ok(())
    }

    pub fn is_mirrored(&self) -> bool {
        self.joints.first().map_or(self.transform.matrix3.determinant(), DMat4::determinant) < 0.0
    }
}
