//! A project over in-memory files, as an editor server builds it.

use std::sync::Arc;

use foldlint::internal::vfs::{FileSystem, OsFileSystem, OverlayFileSystem};
use foldlint::{Options, Project, Verdict};

use super::*;
use crate::support::Sandbox;

#[test]
fn unsaved_files_shadow_the_disk_and_appear_in_directories() {
    let sandbox = Sandbox::with(&[("a.yaml", CLEAN), ("b.yaml", CLEAN)]);
    let overlay = Arc::new(OverlayFileSystem::new(Arc::new(OsFileSystem)));
    let check = || {
        Project::with_file_system(Options::default(), overlay.clone()).check(&[sandbox.path("")])
    };
    for path in ["a.yaml", "new/deep/c.yaml"] {
        overlay.insert_file(&sandbox.path(path), LEAKY.as_bytes());
    }
    let run = check();
    let paths: Vec<_> = run.findings().map(|finding| finding.place.path().to_owned()).collect();
    assert_eq!(paths, [sandbox.path("a.yaml"), sandbox.path("new/deep/c.yaml")]);
    assert_eq!(run.files.len(), 3);
    assert!(overlay.is_directory(&sandbox.path("new")) && !overlay.exists(&sandbox.path("ne")));
    assert!(overlay.read_at_most(&sandbox.path("a.yaml"), 10).is_err());

    overlay.remove_file(&sandbox.path("a.yaml"));
    overlay
        .insert_file(&sandbox.path("new/foldlint.toml"), format!("ignore = ['{LEAK}']").as_bytes());
    assert_eq!(check().verdict(), Verdict::Passed);
}
