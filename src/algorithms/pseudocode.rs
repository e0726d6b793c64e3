//! An algorithm in a dozen lines, and the way that its latest step went through them.

/// An algorithm as it is taught. A line is indented by two spaces for each level.
#[derive(Debug, PartialEq, Eq)]
pub struct Pseudocode {
    pub title: &'static str,
    pub lines: &'static [&'static str],
}

/// One line, just after it has run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Visit {
    /// Counted from 0.
    pub line: usize,
    pub variables: Vec<(&'static str, String)>,
}

/// The lines that an algorithm's latest step ran, in order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Working {
    pub code: &'static Pseudocode,
    pub visits: Vec<Visit>,
    variables: Vec<(&'static str, String)>,
}

impl Pseudocode {
    /// With no line run yet.
    pub fn working(&'static self) -> Working {
        Working {
            code: self,
            visits: Vec::new(),
            variables: Vec::new(),
        }
    }
}

impl Working {
    /// Gives a variable the value that it has from the next line on.
    pub fn set(&mut self, name: &'static str, value: impl ToString) -> &mut Self {
        let value = value.to_string();
        match self.variables.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old)) => *old = value,
            None => self.variables.push((name, value)),
        }
        self
    }

    /// Runs the first line that starts with these words.
    pub fn at(&mut self, start: &str) -> &mut Self {
        let mut lines = self.code.lines.iter();
        let line = lines.position(|line| line.trim_start().starts_with(start));
        self.visits.push(Visit {
            line: line.unwrap_or_else(|| panic!("no line starts with {start:?}")),
            variables: self.variables.clone(),
        });
        self
    }
}
