//! The one place where values become SQL.
//!
//! Statements travel as text because most of ours take lists, and because preparing one that runs once
//! doubles the round trips. The session fixes the character set and `sql_mode` that this escaping needs.

use std::fmt::{Display, Write};

use serde::Serialize;

/// Fills in a statement: `{offers}` is one of our tables, `{wp:posts}` one of WordPress's, and each `?` the
/// next parameter.
pub fn render(statement: &str, prefix: &str, params: &[&dyn Param]) -> String {
    let mut out = Writer { text: String::with_capacity(statement.len() * 2), syntax: Syntax::Sql };
    let mut params = params.iter();
    let mut rest = statement;
    while let Some((before, after)) = rest.find(['?', '{']).and_then(|at| rest.split_at_checked(at)) {
        out.text.push_str(before);
        if let Some((table, after)) = after.strip_prefix('{').and_then(|after| after.split_once('}')) {
            let (infix, table) =
                table.strip_prefix("wp:").map_or(("supplyline_", table), |table| ("", table));
            out.text.extend(["`", prefix, infix, table, "`"]);
            rest = after;
        } else {
            match params.next() {
                Some(param) => param.write(&mut out),
                // Left in, for a prepared statement to bind.
                None => out.text.push('?'),
            }
            rest = after.get(1..).unwrap_or_default();
        }
    }
    out.text + rest
}

pub trait Param {
    fn write(&self, out: &mut Writer);
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Syntax {
    #[default]
    Sql,
    /// The tab-separated text that `LOAD DATA` reads by default.
    Tabs,
}

#[derive(Default)]
pub struct Writer {
    text: String,
    syntax: Syntax,
}

impl Writer {
    pub fn null(&mut self) {
        self.text.push_str(if self.syntax == Syntax::Sql { "NULL" } else { "\\N" });
    }

    pub fn integer(&mut self, number: impl itoa::Integer) {
        self.text.push_str(itoa::Buffer::new().format(number));
    }

    /// For numbers and our own SQL, never for outside text.
    pub fn verbatim(&mut self, sql: impl Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{sql}");
    }

    pub fn text(&mut self, text: &str) {
        let quote = if self.syntax == Syntax::Sql { "'" } else { "" };
        self.text.push_str(quote);
        let mut copied = 0;
        for (at, byte) in text.bytes().enumerate() {
            let escape = match byte {
                b'\\' => "\\\\",
                b'\'' => "\\'",
                b'\t' => "\\t",
                b'\n' => "\\n",
                0 => "\\0",
                _ => continue,
            };
            self.text.extend([&text[copied..at], escape]);
            copied = at + 1;
        }
        self.text.extend([&text[copied..], quote]);
    }

    fn separated<'a, P: Param + ?Sized + 'a>(&mut self, params: impl IntoIterator<Item = &'a P>) {
        for (index, param) in params.into_iter().enumerate() {
            if index > 0 {
                self.text.push(if self.syntax == Syntax::Sql { ',' } else { '\t' });
            }
            param.write(self);
        }
    }
}

/// A list for `IN (?)`. An empty one matches nothing.
impl<T: Param> Param for [T] {
    fn write(&self, out: &mut Writer) {
        if self.is_empty() { out.null() } else { out.separated(self) }
    }
}

/// A value kept in a JSON column.
pub struct Json<'a, T>(pub &'a T);

impl<T: Serialize> Param for Json<'_, T> {
    fn write(&self, out: &mut Writer) {
        serde_json::to_string(self.0).ok().write(out);
    }
}

/// A few bytes that are not text.
pub struct Binary<'a>(pub &'a [u8]);

impl Param for Binary<'_> {
    fn write(&self, out: &mut Writer) {
        out.text.push_str(&mysql_async::Value::from(self.0).as_sql(false));
    }
}

/// Rows for `VALUES ?`, or for [`Db::load`](super::Db::load).
#[derive(Default)]
pub struct Rows(Writer);

impl Rows {
    pub fn new(syntax: Syntax) -> Self {
        Self(Writer { text: String::new(), syntax })
    }

    pub fn push(&mut self, values: &[&dyn Param]) {
        let (open, close) = match self.0.syntax {
            Syntax::Sql if self.is_empty() => ("(", ")"),
            Syntax::Sql => (",(", ")"),
            Syntax::Tabs => ("", "\n"),
        };
        self.0.text.push_str(open);
        self.0.separated(values.iter().copied());
        self.0.text.push_str(close);
    }

    pub fn is_empty(&self) -> bool {
        self.0.text.is_empty()
    }

    /// Whether it is time to send these rows, well short of any server's `max_allowed_packet`.
    pub fn is_full(&self) -> bool {
        self.0.text.len() >= 256 * 1024
    }

    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(self.0.syntax))
    }

    pub(super) fn syntax(&self) -> Syntax {
        self.0.syntax
    }

    pub(super) fn into_text(self) -> String {
        self.0.text
    }
}

impl Param for Rows {
    fn write(&self, out: &mut Writer) {
        out.text.push_str(&self.0.text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_text_stays_text() {
        let name = "é\\' OR {offers} ?";
        assert_eq!(
            render("SELECT ? FROM {offers}, {wp:posts} WHERE id IN (?)", "x_", &[&name, &vec![1_u32, 2]]),
            "SELECT 'é\\\\\\' OR {offers} ?' FROM `x_supplyline_offers`, `x_posts` WHERE id IN (1,2)",
        );
    }

    #[test]
    fn rows_are_written_in_either_syntax() {
        let written = |syntax| {
            let mut rows = Rows::new(syntax);
            rows.push(&[&"a\tb\n", &None::<u32>]);
            rows.push(&[&"\\N", &true]);
            rows.into_text()
        };
        assert_eq!(written(Syntax::Sql), "('a\\tb\\n',NULL),('\\\\N',1)");
        assert_eq!(written(Syntax::Tabs), "a\\tb\\n\t\\N\n\\\\N\t1\n");
    }
}
