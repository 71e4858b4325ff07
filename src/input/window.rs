//! The lines that have been read and not yet used, and the cursor through which readers see them.
//!
//! The window is a linked list that grows at its end when a cursor reaches it. Lines never move, so
//! any number of cursors can borrow from it at once, and trying a reader changes nothing.

use super::classify::Classified;
use crate::base::error::Result;
use std::sync::OnceLock;

/// A reader's match: the puzzle or the one error for it, and the lines that it takes up.
pub(crate) struct Reading<T> {
    pub result: Result<T>,
    /// The number of the last line used.
    pub last_line: usize,
}

impl<T> Reading<T> {
    pub fn and_then<U>(self, change: impl FnOnce(T) -> Result<U>) -> Reading<U> {
        Reading {
            result: self.result.and_then(change),
            last_line: self.last_line,
        }
    }
}

struct Link {
    line: Classified,
    next: OnceLock<Box<Link>>,
}

#[derive(Default)]
pub(super) struct Window {
    first: OnceLock<Box<Link>>,
}

impl Window {
    /// A cursor at the first line. `fetch` gives the line after the window's last.
    pub fn cursor<'a>(&'a self, fetch: &'a dyn Fn() -> Option<Classified>) -> Ahead<'a> {
        Ahead {
            next: &self.first,
            fetch,
            last_line: 0,
        }
    }

    pub fn first(&self) -> Option<&Classified> {
        Some(&self.first.get()?.line)
    }

    /// The first line that is not blank, among those that have been read so far.
    pub fn first_filled(&self) -> Option<&Classified> {
        self.cursor(&|| None).filled().next()
    }

    pub fn pop(&mut self) -> Option<Classified> {
        let link = self.first.take()?;
        self.first = link.next;
        Some(link.line)
    }
}

/// Drops the links one by one, since recursion over a long window would overflow the stack.
impl Drop for Window {
    fn drop(&mut self) {
        while self.pop().is_some() {}
    }
}

/// A cursor over the lines ahead. They end where the input does, or where JSON begins.
///
/// Asking for a line may wait for a pipe, so a reader asks for no more than it needs.
#[derive(Clone)]
pub(crate) struct Ahead<'a> {
    next: &'a OnceLock<Box<Link>>,
    fetch: &'a dyn Fn() -> Option<Classified>,
    last_line: usize,
}

impl<'a> Iterator for Ahead<'a> {
    type Item = &'a Classified;

    fn next(&mut self) -> Option<&'a Classified> {
        let link = match self.next.get() {
            Some(link) => link,
            None => {
                let line = (self.fetch)()?;
                let next = OnceLock::new();
                self.next.get_or_init(|| Box::new(Link { line, next }))
            }
        };
        self.next = &link.next;
        self.last_line = link.line.number();
        Some(&link.line)
    }
}

impl<'a> Ahead<'a> {
    pub fn peek(&self) -> Option<&'a Classified> {
        self.clone().next()
    }

    /// The lines ahead that are not blank.
    pub fn filled(&self) -> impl Iterator<Item = &'a Classified> + use<'a> {
        self.clone().filter(|line| !line.is_blank())
    }

    /// The rows ahead, up to a line of another kind. Blank lines between them are passed over.
    pub fn rows(&self) -> impl Iterator<Item = &'a Classified> + use<'a> {
        self.filled().take_while(|line| line.is_row())
    }

    /// Moves past the next line that is not blank, if it is wanted.
    pub fn next_if(&mut self, wanted: impl FnOnce(&Classified) -> bool) -> Option<&'a Classified> {
        let mut moved = self.clone();
        let line = moved.find(|line| !line.is_blank())?;
        if !wanted(line) {
            return None;
        }
        *self = moved;
        Some(line)
    }

    /// Moves up to the next blank line, to get past a puzzle that makes no sense.
    pub fn skip_paragraph(&mut self) {
        while self.peek().is_some_and(|line| !line.is_blank()) {
            self.next();
        }
    }

    /// The reading that uses the lines which this cursor has moved past.
    pub fn reading<T>(&self, result: Result<T>) -> Reading<T> {
        Reading {
            result,
            last_line: self.last_line,
        }
    }
}
