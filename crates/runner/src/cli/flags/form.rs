//! The flags that choose how the result of a benchmark is printed.

use clap::Args;

#[derive(Args)]
pub struct FormArgs {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the result as Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

#[derive(Clone, Copy)]
pub enum PrintedForm {
    Text,
    Json,
    Markdown,
}

impl FormArgs {
    pub fn get(&self) -> PrintedForm {
        if self.json {
            PrintedForm::Json
        } else if self.markdown {
            PrintedForm::Markdown
        } else {
            PrintedForm::Text
        }
    }
}
