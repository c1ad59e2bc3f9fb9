//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::leftovers::{Leftover, Tracked};
use crate::{Error, Result};

/// A file that is written under a temporary name, and takes its own on [`StagedFile::commit`].
/// Dropped without that, it leaves the destination as it was.
pub(crate) struct StagedFile {
    writer: BufWriter<File>,
    destination: PathBuf,
    /// `None` for devices and pipes, which are written in place.
    staging: Option<Tracked>,
}

impl StagedFile {
    /// Starts the file, and makes its folder if need be.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(Error::io(path.display()))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            let writer = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(Self { writer, destination: path.to_owned(), staging: None });
        }
        // Resolving links makes the rename replace their target, not the link.
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if let Some(folder) = destination.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut staged = destination.clone().into_os_string();
        staged.push(format!(".{}.partial", std::process::id()));
        let (file, staging) =
            Tracked::create(|| Ok((File::create(&staged)?, Leftover::File(staged.into()))))?;
        let writer = BufWriter::with_capacity(1 << 16, file);
        Ok(Self { writer, destination, staging: Some(staging) })
    }

    /// Puts the finished file in place.
    pub(crate) fn commit(mut self) -> Result<()> {
        let placed = self.writer.flush().and_then(|()| match &self.staging {
            Some(Tracked(Leftover::File(staged))) => fs::rename(staged, &self.destination),
            _ => Ok(()),
        });
        placed.map_err(Error::io(self.destination.display()))
    }
}

impl Write for StagedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Writes a whole file through a [`StagedFile`].
pub(crate) fn write_file(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let mut file = StagedFile::create(path)?;
    file.write_all(content.as_ref()).map_err(Error::io(path.display()))?;
    file.commit()
}

/// Reads a whole text of at most `limit` bytes, in UTF-8 or in UTF-16 with a byte order mark.
pub(crate) fn read_to_string(source: impl Read, name: &str, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes).map_err(Error::io(name))?;
    Error::check_limit(&format!("{name}: size in bytes"), bytes.len() as u64, limit)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A temporary folder that goes when it is dropped or the process is interrupted.
pub(crate) struct Scratch {
    path: PathBuf,
    _tracked: Tracked,
}

impl Scratch {
    /// Makes an empty folder in the system's temporary directory.
    pub(crate) fn new() -> Result<Self> {
        let (path, tracked) = Tracked::create(|| {
            let path = tempfile::Builder::new().prefix("ninefold-").tempdir()?.keep();
            Ok((path.clone(), Leftover::Folder(path)))
        })
        .map_err(Error::io("temporary folder"))?;
        Ok(Self { path, _tracked: tracked })
    }

    /// Where the folder is.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_file_leaves_the_old_one() {
        let scratch = Scratch::new().unwrap();
        let path = scratch.path().join("answer.txt");
        write_file(&path, "old").unwrap();
        let mut unfinished = StagedFile::create(&path).unwrap();
        unfinished.write_all(b"new").unwrap();
        drop(unfinished);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 1);
    }
}
