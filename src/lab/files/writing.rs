//! Writing to whatever a path names, and never to an input.

use std::{
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use bevy::tasks::block_on;

use super::{real_path, shown};
use crate::{
    lab::refusal::Refusal,
    platform::disk::{self, Output},
};

/// Replaces the file at `path` only once `fill` has written all of it. Errors name the file.
pub fn write_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    block_on(write_in_turns(path, async |out| fill(out)))
}

/// Like [`write_with`], for contents that have to be awaited.
pub async fn write_in_turns<T>(
    path: &Path,
    fill: impl AsyncFnOnce(&mut dyn Write) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let write = async {
        let mut sink = BufWriter::new(Output::create(path)?);
        let result = fill(&mut sink).await?;
        sink.flush()?;
        sink.into_parts().0.commit()?;
        Ok(result)
    };
    let blame = |refusal: Refusal| refusal.within(format!("cannot write {}", shown(path)));
    write.await.map_err(blame)
}

pub fn write(path: &Path, contents: &[u8]) -> Result<(), Refusal> {
    write_with(path, |file| Ok(file.write_all(contents)?))
}

/// Deletes a file. Errors name it.
pub fn remove(path: &Path) -> Result<(), Refusal> {
    let blame = |error| Refusal::from(error).within(format!("cannot delete {}", shown(path)));
    disk::remove(path).map_err(blame)
}

/// Refuses an output that is one of the inputs or another of the outputs, under any name.
pub fn check_outputs(outputs: &[&Path], inputs: &[PathBuf]) -> Result<(), Refusal> {
    for (index, output) in outputs.iter().enumerate() {
        let why = if inputs.iter().any(|input| is_same(output, input)) {
            "is read by this run, and writing to it would destroy it"
        } else if outputs[..index].iter().any(|other| is_same(output, other)) {
            "is named for two outputs"
        } else {
            continue;
        };
        let name = output.display();
        return Err(Refusal::new(format!("{name} {why}; choose another name")));
    }
    Ok(())
}

/// Whether two names are for one ordinary file, which may not be there yet.
fn is_same(a: &Path, b: &Path) -> bool {
    if a.exists() || b.exists() {
        return a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false);
    }
    real_path(a) == real_path(b)
}
