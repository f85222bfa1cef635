//! Where numbered maps come from: families, a floor plan or files.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jailbreak_core::{Map, Skipped};
use jailbreak_files::digest::sha256;
use jailbreak_files::input;
use jailbreak_gen::{FloorPlan, Generated, Mix, Series, Size, case_seed};
use jailbreak_report::saved::{FileDigest, Name, Seed, Settings, TimingRow};

use super::input_file::InputFile;

/// The largest floor plan fits in this, even in UTF-16.
const PLAN_MEGABYTES: u64 = 600;

/// The family of every map that is read from a file.
const FAMILY_OF_FILES: &str = "input";

/// A map and where it came from.
pub struct Case {
    /// Cases are numbered from 1.
    pub number: u64,
    pub map: Map,
    /// [`TimingRow::GENERATED`], or the file that the map or its floor plan is
    /// in.
    pub source: Name,
    pub family: Name,
    /// The map's own seed, unless it was read from a file.
    pub seed: Option<u64>,
    /// The answer, if it is known by construction.
    pub planted: Option<u32>,
}

impl Case {
    fn from_generated(number: u64, generated: Generated, source: &str) -> Self {
        Self {
            number,
            map: generated.map,
            source: source.into(),
            family: generated.family.into(),
            seed: Some(generated.seed),
            planted: generated.answer,
        }
    }
}

/// A case that has been asked for. A generated one costs nothing until it is
/// [made](CaseSource::make), which any thread can do.
pub enum PendingCase {
    /// It is yet to be generated.
    Number(u64),
    /// It has been read from a file.
    Read(Case),
}

/// Consecutive cases of like size.
pub struct Block {
    pub cases: Range<u64>,
    /// The area of the largest map that it can have.
    pub largest_area: usize,
}

/// Cases 1 to `count`.
pub struct CaseSource {
    pub count: u64,
    /// Each size has a block of the cases. The blocks are in this order, and
    /// are as equal as can be. Files and a whole floor plan have no sizes, and
    /// are one block.
    sizes: Vec<Size>,
    seed: u64,
    supply: MapSupply,
}

enum MapSupply {
    Families {
        mix: Mix,
        /// There is one for each size.
        series: Vec<Series>,
    },
    FloorPlan {
        plan: FloorPlan,
        file: FileDigest,
    },
    Files {
        files: Vec<InputFile>,
        largest_area: usize,
    },
}

impl CaseSource {
    /// Maps from the families of `mix`.
    pub fn families(mix: Mix, sizes: Vec<Size>, seed: u64, count: u64) -> Self {
        let series = sizes
            .iter()
            .map(|size| Series::new(mix.clone(), size.clone(), seed))
            .collect();
        Self {
            count,
            sizes,
            seed,
            supply: MapSupply::Families { mix, series },
        }
    }

    /// Maps from the floor plan in the file at `path`.
    pub fn plan(path: &Path, sizes: Vec<Size>, seed: u64, count: u64) -> Result<Self> {
        let name = input::name(path);
        let bytes = input::read(path, PLAN_MEGABYTES)?;
        let plan = FloorPlan::parse(&bytes).with_context(|| name.clone())?;
        for size in &sizes {
            let (height, width) = size.largest();
            if height > plan.height() || width > plan.width() {
                bail!(
                    "--size {size} does not fit in {name}, which is {}x{}",
                    plan.height(),
                    plan.width()
                );
            }
        }
        let file = FileDigest {
            path: name,
            sha256: sha256(&bytes),
        };
        Ok(Self {
            count,
            sizes,
            seed,
            supply: MapSupply::FloorPlan { plan, file },
        })
    }

    /// The maps in the files at `paths`, or the first `most` of them. This
    /// reads the files through once, so that broken input is refused before any
    /// work is done.
    pub fn files(
        paths: &[PathBuf],
        most: Option<u64>,
        mut skipped: impl FnMut(&str, &Skipped),
    ) -> Result<Self> {
        let mut files = Vec::new();
        let mut count = 0;
        let mut largest_area = 0;
        for path in paths {
            let file = InputFile::read(path, &mut skipped, |map| {
                count += 1;
                largest_area = largest_area.max(map.area());
            })?;
            files.push(file);
        }
        if count == 0 {
            bail!("the input holds no maps");
        }
        Ok(Self {
            count: most.map_or(count, |most| count.min(most)),
            sizes: Vec::new(),
            seed: 0,
            supply: MapSupply::Files {
                files,
                largest_area,
            },
        })
    }

    /// Whether a row's family, size and seed are enough to make its map again.
    pub fn is_generated(&self) -> bool {
        matches!(self.supply, MapSupply::Families { .. })
    }

    /// How many consecutive cases it takes to go through the families once.
    pub fn family_count(&self) -> u64 {
        match &self.supply {
            MapSupply::Families { mix, .. } => mix.families().len() as u64,
            MapSupply::FloorPlan { .. } | MapSupply::Files { .. } => 1,
        }
    }

    /// The files that it has yet to read.
    pub fn paths(&self) -> Vec<PathBuf> {
        match &self.supply {
            MapSupply::Files { files, .. } => files.iter().map(|file| file.path.clone()).collect(),
            MapSupply::Families { .. } | MapSupply::FloorPlan { .. } => Vec::new(),
        }
    }

    /// Fails if there is no such case. Generated maps of one size go on for
    /// ever, so any of those can be asked for, whatever the count.
    pub fn check_case(&self, case: u64) -> Result<()> {
        let is_finite = self.sizes.len() > 1 || matches!(self.supply, MapSupply::Files { .. });
        if is_finite && case > self.count {
            bail!("there is no case {case}; the last is {}", self.count);
        }
        Ok(())
    }

    /// All the cases, in order.
    pub fn blocks(&self) -> Vec<Block> {
        (0..self.block_count())
            .map(|block| Block {
                cases: self.first_case_in(block)..self.first_case_in(block + 1),
                largest_area: self.largest_area_in(block),
            })
            .collect()
    }

    fn block_count(&self) -> usize {
        self.sizes.len().max(1)
    }

    fn first_case_in(&self, block: usize) -> u64 {
        // The product may not fit in 64 bits.
        let scaled = u128::from(self.count) * block as u128;
        1 + scaled.div_ceil(self.block_count() as u128) as u64
    }

    /// A case beyond the count is in the last block.
    fn block_of(&self, case: u64) -> usize {
        let scaled = u128::from(case - 1) * self.block_count() as u128;
        let block = (scaled / u128::from(self.count.max(1))) as usize;
        block.min(self.block_count() - 1)
    }

    fn largest_area_in(&self, block: usize) -> usize {
        if let Some(size) = self.sizes.get(block) {
            let (height, width) = size.largest();
            return height * width;
        }
        match &self.supply {
            MapSupply::FloorPlan { plan, .. } => plan.height() * plan.width(),
            MapSupply::Files { largest_area, .. } => *largest_area,
            MapSupply::Families { .. } => 0,
        }
    }

    /// The settings of a run of this source with no solvers.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings {
            count: self.count,
            seed: Seed(self.seed),
            size: self.sizes.iter().map(Size::to_string).collect(),
            ..Settings::default()
        };
        match &self.supply {
            MapSupply::Families { mix, .. } => settings.family = Some(mix.to_string()),
            MapSupply::FloorPlan { file, .. } => settings.from = Some(file.clone()),
            MapSupply::Files { files, .. } => {
                settings.input = files.iter().map(|file| file.digest.clone()).collect();
            }
        }
        settings
    }

    /// A cursor that is before the first case.
    pub fn cursor(&self) -> CaseCursor<'_> {
        let MapSupply::Files { files, .. } = &self.supply else {
            return CaseCursor { unread: None };
        };
        let maps = files.iter().flat_map(InputFile::maps);
        CaseCursor {
            unread: Some(Box::new((1..).zip(maps))),
        }
    }

    /// Generates a case, unless it has been read from a file.
    pub fn make(&self, pending: PendingCase) -> Case {
        match pending {
            PendingCase::Number(number) => self.generate(number),
            PendingCase::Read(case) => case,
        }
    }

    fn generate(&self, number: u64) -> Case {
        let block = self.block_of(number);
        match &self.supply {
            MapSupply::Families { series, .. } => {
                Case::from_generated(number, series[block].case(number), TimingRow::GENERATED)
            }
            MapSupply::FloorPlan { plan, file } => {
                let seed = case_seed(self.seed, number);
                let (height, width) = match self.sizes.get(block) {
                    Some(size) => size.draw(seed),
                    None => (plan.height(), plan.width()),
                };
                Case::from_generated(number, plan.generate(height, width, seed), &file.path)
            }
            MapSupply::Files { .. } => {
                unreachable!("the cursor reads every case that is in a file")
            }
        }
    }
}

/// The maps of some files, each with its case number and its file's name.
type NumberedMaps<'a> = Box<dyn Iterator<Item = (u64, Result<(Name, Map)>)> + Send + 'a>;

/// Moves forward through the cases of a [`CaseSource`]. Files are read as
/// streams, so it cannot go back.
pub struct CaseCursor<'a> {
    /// `None` if the cases are generated.
    unread: Option<NumberedMaps<'a>>,
}

impl CaseCursor<'_> {
    /// Case number `wanted`, which must be greater than any fetched before.
    pub fn fetch(&mut self, wanted: u64) -> Result<PendingCase> {
        let Some(unread) = &mut self.unread else {
            return Ok(PendingCase::Number(wanted));
        };
        for (number, result) in unread {
            let (source, map) = result?;
            if number == wanted {
                return Ok(PendingCase::Read(Case {
                    number,
                    map,
                    source,
                    family: FAMILY_OF_FILES.into(),
                    seed: None,
                    planted: None,
                }));
            }
        }
        bail!("case {wanted} has gone from the input since the run began")
    }
}
