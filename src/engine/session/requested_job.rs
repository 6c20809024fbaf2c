//! The job that has been asked for, on its way to being loaded.

use super::compared_jobs::Comparison;
use crate::{
    base::Problem,
    engine::setup::{Loading, SceneLoader, Setup},
    scene::Scene,
};
use std::sync::Arc;

/// See the module.
pub struct RequestedJob {
    /// The job alone, with the ones that it is compared with.
    pub setup: Setup,
    pub status: LoadStatus,
}

pub enum LoadStatus {
    /// With the scenes that are built so far, the job's own first, and the share of a model that has been read.
    Loading(Vec<Arc<Scene>>, f32),
    Loaded,
    Failed(Problem),
}

/// A job's scene, and the jobs that it is compared with, with theirs.
pub type JobScenes = (Arc<Scene>, Vec<Setup>, Vec<Arc<Scene>>);

impl RequestedJob {
    pub fn of(setup: &Setup) -> Self {
        Self {
            setup: Setup { compare: setup.compare.clone(), ..setup.job() },
            status: LoadStatus::Loading(Vec::new(), 0.0),
        }
    }

    /// Does a slice of loading. The last gives the scenes, of which those `compared` already are not built again.
    pub fn load(
        &mut self,
        library: &mut SceneLoader,
        compared: Option<&Comparison>,
    ) -> Result<Option<JobScenes>, Problem> {
        let LoadStatus::Loading(scenes, read) = &mut self.status else { return Ok(None) };
        let variants = self.setup.variants()?;
        for job in [&self.setup].into_iter().chain(&variants).skip(scenes.len()) {
            if !scenes.is_empty()
                && let Some(scene) = compared.and_then(|compared| compared.scene_of(job))
            {
                scenes.push(scene);
                continue;
            }
            match library.advance(job)? {
                Loading::Done(scene) => scenes.push(scene.into()),
                Loading::Reading(share) => {
                    *read = share;
                    return Ok(None);
                }
            }
        }
        let scenes = (scenes.remove(0), variants, std::mem::take(scenes));
        self.status = LoadStatus::Loaded;
        Ok(Some(scenes))
    }

    pub fn problem(&self) -> Option<&Problem> {
        if let LoadStatus::Failed(problem) = &self.status { Some(problem) } else { None }
    }
}
