//! Splices the difference between two outlines into the text of the first.
//!
//! Printing a parsed document again would even out line endings and move dotted keys. Splicing
//! leaves every byte that no edit concerns. A comment on a line of its own is never removed.

use std::collections::BTreeMap;
use std::ops::Range as Span;

use super::outline::{Section, Value, assignment};
use super::{Field, Fields, parse};
use crate::LevelError;

pub(super) fn apply(text: &str, old: &[Section], new: &[Section]) -> Result<String, LevelError> {
    let document = parse(text)?;
    let root = Fields::root(text, "the file", document.as_table())?;
    let mut patch = Patch { text, splices: Vec::new(), tail: String::new() };
    let mut names = Vec::new();
    for section in old.iter().chain(new) {
        if !names.contains(&section.name) {
            names.push(section.name);
        }
    }
    for name in names {
        let old: Vec<&Section> = old.iter().filter(|section| section.name == name).collect();
        let new: Vec<&Section> = new.iter().filter(|section| section.name == name).collect();
        match (root.get(name), &old[..], &new[..]) {
            _ if old == new => {}
            (_, [old], [new]) if name.is_empty() => patch.table(&root, old, new),
            (None, ..) => patch.tail.extend(new.iter().map(|section| section.print_as(name))),
            (Some(field), [old], [new]) if old.id.is_none() => {
                patch.table(&field.table()?, old, new);
            }
            (Some(field), ..) => patch.list(field, &old, &new)?,
        }
    }
    Ok(patch.finish())
}

struct Patch<'a> {
    text: &'a str,
    /// They never overlap, and their text has `\n` for every line break.
    splices: Vec<(Span<usize>, String)>,
    /// Sections of a name that the file does not have yet.
    tail: String,
}

impl<'a> Patch<'a> {
    fn list(
        &mut self,
        field: Field<'_>,
        old: &[&Section],
        new: &[&Section],
    ) -> Result<(), LevelError> {
        let tables = field.tables()?;
        let inline = field.item.is_value();
        let mut unmatched: BTreeMap<_, _> =
            new.iter().map(|section| (section.id, *section)).collect();
        let mut last_is_kept = false;
        for (table, old) in tables.iter().zip(old) {
            let new = unmatched.remove(&old.id);
            last_is_kept = new.is_some();
            match new {
                Some(new) => self.table(table, old, new),
                None if inline => self.remove_element(table.span.clone()),
                None => self.remove_table(table),
            }
        }
        let added = new.iter().filter(|section| unmatched.contains_key(&section.id));
        if inline {
            let needs_comma =
                tables.last().filter(|it| last_is_kept && self.comma_after(it.span.end).is_none());
            if let Some(last) = needs_comma.filter(|_| !unmatched.is_empty()) {
                self.insert(last.span.end, ",".to_owned());
            }
            let elements = added.map(|it| format!("  {},\n", inline_table(it.assignments())));
            self.insert(field.value_span().end - 1, elements.collect());
        } else if let Some(last) = tables.last() {
            let end =
                last.entries.values().map(|it| it.value_span().end).fold(last.span.end, usize::max);
            let name = toml_edit::Key::new(field.key).to_string();
            self.insert_lines(end, added.map(|section| section.print_as(&name)).collect());
        }
        Ok(())
    }

    fn table(&mut self, table: &Fields<'_>, old: &Section, new: &Section) {
        let changed = new.entries.iter().filter(|(key, value)| old.get(key) != Some(value));
        let (replaced, added): (Vec<_>, Vec<_>) =
            changed.partition(|(key, _)| table.get(key).is_some());
        let added = added.into_iter().map(|(key, value)| assignment(key, value));
        let is_removed = |key: &str| old.get(key).is_some() && new.get(key).is_none();
        for (key, value) in replaced {
            if let Some(field) = table.get(key) {
                self.replace_value(field, old.get(key), value);
            }
        }

        // Not the tables inside this one, which at the top of the file are the other sections.
        let mut own: Vec<_> = table.entries.iter().filter(|(_, it)| it.item.is_value()).collect();
        own.sort_by_key(|(_, field)| field.key_start);
        let removed = own.iter().filter(|(key, _)| is_removed(key)).map(|(_, field)| field);
        if self.text[table.span.clone()].starts_with('{') {
            removed.for_each(|it| self.remove_element(it.key_start..it.value_span().end));
            let last = own.last().map(|(key, field)| (field.value_span().end, is_removed(key)));
            let mut added = added.peekable();
            if let Some((end, false)) = last.filter(|(end, _)| self.comma_after(*end).is_none()) {
                self.insert(end, added.map(|it| format!(", {it}")).collect());
            } else if added.peek().is_some() {
                self.insert(table.span.end - 1, added.collect::<Vec<_>>().join(", ") + " ");
            }
        } else {
            removed.for_each(|it| self.remove(self.lines(it.key_start..it.value_span().end)));
            // Copying what stands before a sibling's key keeps its indentation and dotted path.
            let sibling =
                own.iter().rfind(|(key, _)| !new.name.is_empty() || old.get(key).is_some());
            let (lead, end) = sibling.map_or(("", table.span.end), |(_, field)| {
                (self.before_on_line(field.key_start), field.value_span().end)
            });
            self.insert_lines(end, added.map(|line| format!("{lead}{line}\n")).collect());
        }
    }

    fn replace_value(&mut self, field: Field<'_>, old: Option<&Value>, new: &Value) {
        let (Some(Value::Rows(old)), Value::Rows(new), Some(spans)) = (old, new, field.row_spans())
        else {
            return self.splices.push((field.value_span(), new.print()));
        };
        let spans: Vec<_> = spans.collect();
        for ((span, old), new) in spans.iter().zip(old).zip(new) {
            if old != new {
                self.splices.push((span.clone(), new.clone()));
            }
        }
        let (last_shared, last) = (&spans[spans.len().min(new.len()) - 1], &spans[spans.len() - 1]);
        let indent = Some(self.before_on_line(last.start)).filter(|it| it.trim().is_empty());
        let extra =
            new.iter().skip(spans.len()).map(|row| format!("\n{}{row}", indent.unwrap_or("")));
        self.splices.push((last_shared.end..last.end, extra.collect()));
    }

    fn remove_table(&mut self, table: &Fields<'_>) {
        let heading = self.lines(table.span.clone());
        let above = self.lines(heading.start.saturating_sub(1)..heading.start.saturating_sub(1));
        if self.text[above.clone()].trim().is_empty() {
            self.remove(above);
        }
        self.remove(heading);
        for field in table.entries.values() {
            self.remove(self.lines(field.key_start..field.value_span().end));
        }
    }

    /// Removes one member of an inline table or array, with its comma, and its line if it had one.
    fn remove_element(&mut self, element: Span<usize>) {
        let comma = self.comma_after(element.end);
        let line = self.lines(element.clone());
        let rest = self.text[element.end..line.end].trim();
        if self.before_on_line(element.start).trim().is_empty() && rest == "," {
            return self.remove(line);
        }
        self.remove(element);
        if let Some(comma) = comma {
            self.remove(comma..comma + 1);
        }
    }

    /// The comma that follows `offset`, past any spaces and comments.
    fn comma_after(&self, offset: usize) -> Option<usize> {
        let mut rest = self.text[offset..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n')?.1.trim_start();
        }
        rest.starts_with(',').then(|| self.text.len() - rest.len())
    }

    /// The whole lines that `span` touches, with the last one's break.
    fn lines(&self, span: Span<usize>) -> Span<usize> {
        let start = self.text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let end = self.text[span.end..].find('\n').map_or(self.text.len(), |at| span.end + at + 1);
        start..end
    }

    fn before_on_line(&self, offset: usize) -> &'a str {
        self.text[self.lines(offset..offset).start..offset].trim_start_matches('\u{feff}')
    }

    fn remove(&mut self, span: Span<usize>) {
        self.splices.push((span, String::new()));
    }

    fn insert(&mut self, offset: usize, text: String) {
        self.splices.push((offset..offset, text));
    }

    /// Inserts whole lines after the line that holds `offset`.
    fn insert_lines(&mut self, offset: usize, lines: String) {
        let end = self.lines(offset..offset).end;
        if end == self.text.len() && !self.text.ends_with('\n') && !lines.is_empty() {
            self.insert(end, format!("\n{}", lines.trim_end_matches('\n')));
        } else {
            self.insert(end, lines);
        }
    }

    fn finish(mut self) -> String {
        let tail = std::mem::take(&mut self.tail);
        self.insert_lines(self.text.len(), tail);
        self.splices.sort_by_key(|(span, _)| (span.start, span.end));
        let line_break = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let (mut patched, mut copied) = (String::new(), 0);
        for (span, replacement) in &self.splices {
            patched += &self.text[copied..span.start];
            patched += &replacement.replace('\n', line_break);
            copied = span.end;
        }
        patched + &self.text[copied..]
    }
}

fn inline_table(assignments: impl Iterator<Item = String>) -> String {
    format!("{{ {} }}", assignments.collect::<Vec<_>>().join(", "))
}
