//! Reads and rewrites the lines of `public-api`, which name private modules and sealed traits.

use std::collections::BTreeSet;

pub type Names = BTreeSet<String>;

/// Stands for a type or a trait that no user can name.
pub const HIDDEN: &str = "{hidden}";
const PUBLIC_MODULES: [&str; 2] = ["prelude", "units"];

fn is_in_path(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == ':'
}

/// The path of what a line declares or re-exports.
fn declared_path(line: &str) -> Option<&str> {
    let rest = line.split_once("pub ")?.1.trim_start_matches("const fn ");
    let rest = if rest.starts_with("boxwood") { rest } else { rest.split_once(' ')?.1 };
    rest.split(|letter| !is_in_path(letter)).next().map(|path| path.trim_end_matches(':'))
}

/// The last name of all that the lines declare at the root of a crate or in a public module.
pub fn declared_names<'a>(lines: impl Iterator<Item = &'a str>) -> Names {
    let paths = lines.filter_map(|line| declared_path(line)?.rsplit_once("::"));
    paths.filter(|(module, _)| !module.contains(char::is_uppercase)).map(|(_, name)| name.to_owned()).collect()
}

/// The names that the lines put directly in `module`.
pub fn names_in<'a>(module: &str, lines: impl Iterator<Item = &'a str>) -> Names {
    let paths = lines.filter_map(|line| declared_path(line)?.rsplit_once("::"));
    paths.filter(|&(parent, _)| parent == module).map(|(_, name)| name.to_owned()).collect()
}

/// The two modules of `pub use module::<<source::*>>`.
pub fn glob(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("pub use ")?.strip_suffix("::*>>")?.split_once("::<<")
}

/// The text after the `<…>` that it starts with, if it does.
fn skip_generics(text: &str) -> &str {
    let mut depth = 0;
    for (at, letter) in text.char_indices() {
        match letter {
            '<' => depth += 1,
            '>' if depth > 0 && !text[..at].ends_with('-') => depth -= 1,
            _ if depth == 0 => return &text[at..],
            _ => {}
        }
    }
    ""
}

/// `Trait for Type`, or `Type`, without the impl's parameters and bounds.
pub fn impl_subject(line: &str) -> &str {
    let subject = skip_generics(line.trim_start_matches("impl")).trim_start();
    subject.split_once(" where ").map_or(subject, |(subject, _)| subject)
}

pub fn is_trait_impl(line: &str) -> bool {
    impl_subject(line).contains(" for ")
}

/// A method with the impl that it is in. Whether that names its lifetime matters only where the signature uses it.
pub fn with_bounds(method: &str, within: &str) -> String {
    let (owner, signature) = method.split_at(method.find(">::").unwrap_or(0));
    let within = within.replace("impl<'a, ", "impl<").replace("impl<'a>", "impl");
    format!("{}{signature}    in {}", owner.replace("'a", "'_"), within.replace("'a", "'_"))
}

/// The line without private modules, private fields, and any name of Boxwood's that is not `public`.
pub fn plain(line: &str, public: &Names) -> String {
    let (mut plain, mut rest) = (String::new(), line);
    while let Some(start) = rest.find(is_in_path) {
        let end = rest[start..].find(|letter| !is_in_path(letter)).map_or(rest.len(), |len| start + len);
        let path = &rest[start..end];
        plain += &rest[..start];
        rest = &rest[end..];

        let segments: Vec<&str> = path.split("::").collect();
        match segments.iter().position(|segment| segment.starts_with(char::is_uppercase)) {
            Some(at @ 1..) if path.starts_with("boxwood") && !public.contains(segments[at].trim_end_matches(':')) => {
                plain += HIDDEN;
                rest = skip_generics(rest);
            }
            Some(at @ 1..) => {
                let modules = segments[1..at].iter().filter(|module| PUBLIC_MODULES.contains(module));
                plain +=
                    &Vec::from_iter(segments[..1].iter().chain(modules).chain(&segments[at..]).copied()).join("::");
                // Its arguments come in no fixed order.
                if segments[at] == "Quantity" {
                    rest = skip_generics(rest);
                }
            }
            _ => plain += path,
        }
    }
    plain += rest;
    let plain = plain.replace(&format!("{HIDDEN} + {HIDDEN}"), HIDDEN);
    match plain.split_once(" where ") {
        // The bounds of an auto trait follow the private fields.
        Some((head, bounds)) if plain.starts_with("impl") => {
            let bounds = BTreeSet::from_iter(bounds.split(", ").filter(|bound| !bound.contains(HIDDEN)));
            if bounds.is_empty() { head.into() } else { format!("{head} where {}", Vec::from_iter(bounds).join(", ")) }
        }
        _ if plain.contains("pub struct ") => plain.trim_end_matches("(_)").into(),
        _ => plain,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain_of(line: &str) -> String {
        let lines = ["#[repr(C)] pub struct boxwood_geom::Aabb<const D: usize>", "pub trait boxwood_geom::Cast: X"];
        plain(line, &declared_names(lines.into_iter()))
    }

    #[test]
    fn private_modules_names_and_fields_are_left_out() {
        for (line, expected) in [
            ("pub fn f(boxwood_geom::math::aabb::Aabb<D>) -> u32", "pub fn f(boxwood_geom::Aabb<D>) -> u32"),
            ("pub trait boxwood_geom::Cast: boxwood_geom::a::B<D, P = Q<D>>", "pub trait boxwood_geom::Cast: {hidden}"),
            ("pub struct boxwood_geom::Aabb(_)", "pub struct boxwood_geom::Aabb"),
            (
                "impl<S, T> core::marker::Send for X<S, T> where <S as boxwood_core::a::B>::C: Send, T: Send, T: Send",
                "impl<S, T> core::Send for X<S, T> where T: Send",
            ),
        ] {
            assert_eq!(plain_of(line), expected);
        }
    }

    #[test]
    fn the_subject_of_an_impl_has_no_bounds() {
        assert_eq!(impl_subject("impl<F: Fn() -> A<B>> T<F> for U where F: V"), "T<F> for U");
        assert!(!is_trait_impl("impl<F: for<'a> Fn(&'a u8)> U<F>"));
    }
}
