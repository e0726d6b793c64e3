//! Learns from a file with the `markov` crate, a line at a time, and writes one line.

fn main() -> std::io::Result<()> {
    let path = std::env::args_os().nth(1).expect("a file to learn from");
    let mut chain = markov::Chain::new();
    chain.feed_file(path)?;
    println!("{}", chain.generate_str());
    Ok(())
}
