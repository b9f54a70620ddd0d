//! The API of a checkout, as one line for each thing that a user can depend on.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use public_api::PublicItem;

use crate::Result;
use crate::text::{self, HIDDEN, Names};

/// Each after those that it re-exports. `boxwood` is built apart, since it turns on a feature of the others.
const BUILDS: [&[&str]; 2] = [&["boxwood-geom", "boxwood-core"], &["boxwood"]];
/// Auto traits that stable Rust cannot name.
const UNSTABLE: [&str; 3] = ["core::Freeze", "core::UnsafeUnpin", "core::StructuralPartialEq"];

#[derive(Clone, Copy, PartialEq)]
pub enum Features {
    None,
    All,
}

pub struct Listing {
    /// Each item as `public-api` writes it, with the impl that it is in.
    items: Vec<(String, Option<String>)>,
    features: Vec<String>,
}

impl Listing {
    pub fn of(checkout: &Path, features: Features) -> Result<Self> {
        let target = env::var_os("CARGO_TARGET_DIR").map_or(checkout.join("target"), PathBuf::from);
        let target = std::path::absolute(target.join("released"))?;
        let mut items = Vec::new();
        for packages in BUILDS {
            let mut rustdoc = cargo(checkout, "doc");
            rustdoc.args(packages.iter().map(|package| format!("--package={package}")));
            rustdoc.args((features == Features::All).then_some("--all-features")).env("CARGO_TARGET_DIR", &target);
            // JSON is an unstable output of rustdoc. `rust-toolchain.toml` pins its version.
            rustdoc.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", "-Zunstable-options -wjson --cap-lints=allow");
            output_of(rustdoc)?;
            for package in packages {
                let json = target.join("doc").join(package.replace('-', "_")).with_extension("json");
                items.extend(items_in(&json)?);
                // So that it cannot pass for the next build's.
                fs::remove_file(json)?;
            }
        }
        Ok(Self { items, features: features_of(checkout)? })
    }

    pub fn raw_lines(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map(|(item, _)| item.as_str())
    }

    /// The lines, with all that is not `public` left out, so that no private change alters them.
    pub fn lines(&self, public: &Names) -> BTreeSet<String> {
        let mut lines = BTreeSet::from_iter(self.features.iter().cloned());
        for (item, within) in &self.items {
            let (line, within) = (text::plain(item, public), within.as_ref().map(|line| text::plain(line, public)));
            if let Some((module, source)) = text::glob(item) {
                let shadowing = text::names_in(module, lines.iter().map(String::as_str).chain(self.raw_lines()));
                let names = &text::names_in(source, lines.iter().map(String::as_str)) - &shadowing;
                lines.extend(names.iter().map(|name| format!("pub use {module}::{name}")));
            } else if let Some(within) = within {
                // A trait settles its methods, and an impl's bounds are part of each method that it has.
                if !text::is_trait_impl(&within) && within.starts_with("impl<") {
                    lines.insert(text::with_bounds(&line, &within));
                } else if !text::is_trait_impl(&within) || (line.starts_with("pub type ") && is_public_impl(&within)) {
                    lines.insert(line);
                }
            } else if !line.starts_with("impl") || (text::is_trait_impl(&line) && is_public_impl(&line)) {
                lines.insert(line);
            }
        }
        lines
    }
}

/// Whether a user can name the trait and the type, and depend on the one for the other.
fn is_public_impl(line: &str) -> bool {
    let subject = text::impl_subject(line);
    // Which types such an impl covers, only `tests/bounds.rs` can tell.
    let is_blanket = line.contains(HIDDEN) && subject.rsplit(" for ").next().is_some_and(|of| !of.contains("::"));
    !is_blanket
        && !subject.contains(HIDDEN)
        && !subject.starts_with('!')
        && !UNSTABLE.iter().any(|name| subject.starts_with(name))
}

fn items_in(json: &Path) -> Result<Vec<(String, Option<String>)>> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let impls: HashMap<_, _> =
        api.items().map(|item| (item.id(), item.to_string())).filter(|(_, line)| line.starts_with("impl")).collect();
    let within = |item: &PublicItem| impls.get(&item.parent_id()?).cloned();
    Ok(api.items().map(|item| (item.to_string(), within(item))).collect())
}

/// Each feature, and each feature of Boxwood's other crates that it turns on.
fn features_of(checkout: &Path) -> Result<Vec<String>> {
    let mut metadata = cargo(checkout, "metadata");
    metadata.arg("--format-version=1");
    let metadata: serde_json::Value = serde_json::from_slice(&output_of(metadata)?)?;
    let mut lines = Vec::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let Some(name) = package["name"].as_str().filter(|name| BUILDS.concat().contains(name)) else { continue };
        for (feature, enabled) in package["features"].as_object().into_iter().flatten() {
            let enabled = enabled.as_array().into_iter().flatten().filter_map(|other| other.as_str());
            let ours = enabled.filter(|other| other.starts_with("boxwood"));
            lines.push(format!("feature {name}/{feature}"));
            lines.extend(ours.map(|other| format!("feature {name}/{feature} turns on {other}")));
        }
    }
    Ok(lines)
}

fn cargo(checkout: &Path, subcommand: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(checkout).args([subcommand, "--quiet", "--no-deps"]);
    cargo
}

fn output_of(mut command: Command) -> Result<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output()?;
    if output.status.success() { Ok(output.stdout) } else { Err(format!("{command:?} failed").into()) }
}
