//! Prints the licences of one of Cartwheel's programs: `cartwheel-licences TARGET --package NAME`. It takes
//! cargo's flags for features too.

fn main() -> std::io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let (target, selection) =
        arguments.split_first().ok_or(std::io::Error::other("give a target"))?;
    print!("{}", cartwheel_licences::of_console(target, selection)?);
    Ok(())
}
