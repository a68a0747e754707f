fn main() -> std::process::ExitCode {
    listo::workshop::main()
}
