//! The job that has been requested, and the loading of its scenes in slices.

use super::compared_jobs::Comparison;
use crate::{
    base::Problem,
    engine::setup::{Loading, SceneLoader, Setup},
    scene::Scene,
};
use std::sync::Arc;

/// A job that is loading, has loaded, or has failed.
pub struct RequestedJob {
    /// The job and the jobs that it is compared with, without the cursor or the view.
    pub setup: Setup,
    pub status: LoadStatus,
}

pub enum LoadStatus {
    /// Holds the scenes built so far, starting with the job's own, and the fraction of the current model that is read.
    Loading(Vec<Arc<Scene>>, f32),
    Loaded,
    Failed(Problem),
}

/// A job's scene, and the jobs that it is compared with and their scenes.
pub struct JobScenes {
    pub scene: Arc<Scene>,
    pub compared_jobs: Vec<Setup>,
    pub compared_scenes: Vec<Arc<Scene>>,
}

impl RequestedJob {
    pub fn of(setup: &Setup) -> Self {
        Self {
            setup: Setup { compare: setup.compare.clone(), ..setup.job() },
            status: LoadStatus::Loading(Vec::new(), 0.0),
        }
    }

    /// Does a slice of loading, and returns the scenes once all are built. Those already in `compared` are reused.
    pub fn load(
        &mut self,
        scene_loader: &mut SceneLoader,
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
            match scene_loader.advance(job)? {
                Loading::Done(scene) => scenes.push(scene.into()),
                Loading::Reading(fraction) => {
                    *read = fraction;
                    return Ok(None);
                }
            }
        }
        let scene = scenes.remove(0);
        let scenes = JobScenes { scene, compared_jobs: variants, compared_scenes: std::mem::take(scenes) };
        self.status = LoadStatus::Loaded;
        Ok(Some(scenes))
    }

    pub fn problem(&self) -> Option<&Problem> {
        if let LoadStatus::Failed(problem) = &self.status { Some(problem) } else { None }
    }
}
