//! Prints the licences of one of Cartwheel's programs: `cartwheel-licences PACKAGE TARGET`.

fn main() -> std::io::Result<()> {
    let [_, package, target] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err(std::io::Error::other("give a package and a target"));
    };
    print!("{}", cartwheel_licences::of_console(package, target)?);
    Ok(())
}
