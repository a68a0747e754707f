fn main() -> std::process::ExitCode {
    listo::main()
}
