fn main() -> std::process::ExitCode {
    bankshot::cli::main()
}
